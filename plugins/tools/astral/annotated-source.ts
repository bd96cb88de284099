// The layout that ruff and ty share, as they come from the same makers.
import { type Finding, parsing } from '../../../sdk/index.js';

const ARROW = /^ *--> (?<file>.+?)(?::cell (?<cell>\d+))?:(?<line>\d+):(?<column>\d+)$/;

/** The start of a line in the concise format. */
export const CONCISE_PLACE = /^(?<file>\S.*?\.(?:pyi?|ipynb|toml))(?::cell (?<cell>\d+))?:(?<line>\d+):(?<column>\d+): /
  .source;

export interface Annotation {
  readonly groups: Readonly<Record<string, string | undefined>>;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly cell?: number;
  readonly suggestion: string;
}

/** Findings in the full format (a heading, then an arrow to the place) and in the concise one. */
export function annotations(lines: readonly string[], full: RegExp, concise: RegExp): Annotation[] {
  const inFull = parsing.blocks(lines, full, /^$/).flatMap(({ heading, body }) => {
    const place = parsing.placeIn(ARROW.exec(body[0] ?? ''));
    // rustc draws its errors the same way.
    if (place.file === '' || place.file.endsWith('.rs')) return [];
    const suggestion = parsing.firstLineMatching(body, /^help: (.*)/)?.[1] ?? '';
    return [{ groups: heading.groups ?? {}, ...place, suggestion }];
  });
  const inBrief = lines.flatMap((line) => {
    const match = concise.exec(line);
    return match ? [{ groups: match.groups ?? {}, ...parsing.placeIn(match), suggestion: '' }] : [];
  });
  return [...inFull, ...inBrief];
}

/** `ruff failed` or `ty failed`, where the cause is its settings. */
export function badSettings(lines: readonly string[], tool: string): Finding[] {
  return parsing.blocks(lines, new RegExp(`^${tool} failed$`), /^$/).flatMap(({ body }): Finding[] => {
    const message = body.map((line) => line.replace(/^ *Cause: /, '')).join('\n');
    if (!/\.toml|config|setting|selector|required version/i.test(message)) return [];
    const { line, column } = parsing.placeIn(/at line (?<line>\d+), column (?<column>\d+)/.exec(message));
    const file = /(?:^| |`)(\/.*?\.toml)/m.exec(message)?.[1];
    return [{ tool, kind: 'config', file, line, column, message }];
  });
}
