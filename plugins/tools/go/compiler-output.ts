import { resolve } from 'node:path';
import { type Finding, parsing } from '../../../sdk/index.js';

export const PLACED = /^(?<file>[^\s:][^:]*\.(?:go|s|c|cc|cpp|h)):(?<line>\d+)(?::(?<column>\d+))?: (?<message>.*)/;
const PACKAGE_HEADING = /^# ([^\s[]\S*(?: \[\S+\])?)$/;
const SYNTAX =
  /^(syntax error|expected |illegal |invalid character|newline in |missing import path|import path must)|not terminated$/;
/** A C compiler's, under cgo. */
const REMARK = /(^|: )(warning|note): /;

export const isSyntaxError = (message: string): boolean => SYNTAX.test(message);

/** What one of Go's tools printed about one package. */
export interface PackageOutput {
  /** `x/a`, or for a package that is compiled with its tests, `x/a [x/a.test]`. */
  readonly id: string;
  readonly isFromVet: boolean;
  readonly lines: readonly string[];
}

export function packageOutputs(lines: readonly string[], end = /^go: /): PackageOutput[] {
  return parsing.blocks(lines, PACKAGE_HEADING, end).map(({ heading, body }) => ({
    id: heading[1] ?? '',
    isFromVet: /^(# \[|vet: )/.test(body[0] ?? ''),
    lines: body,
  }));
}

/** Each `file:line:column: message`, with the indented lines under it. */
export function placedErrors(tool: string, lines: readonly string[]): Finding[] {
  const bare = lines.map((line) => line.replace(/^vet: /, ''));
  return parsing.blocks(bare, PLACED, /^(?!\t)/).flatMap(({ heading, body }): Finding[] => {
    const first = heading.groups?.message ?? '';
    if (REMARK.test(first) || first === 'too many errors') return [];
    const message = [first, ...body].join('\n');
    return [{ tool, kind: isSyntaxError(first) ? 'syntax' : 'finding', ...parsing.placeIn(heading), message }];
  });
}

export interface BuildFailures {
  readonly findings: Finding[];
  /** The ids of the packages. */
  readonly failed: string[];
}

/** Reads the output of a build that failed. */
export function buildFailures(tool: string, outputs: readonly PackageOutput[], cwd: string): BuildFailures {
  const failures = outputs.flatMap(({ id, lines }) => {
    const placed = placedErrors(tool, lines).map((error) => ({ ...error, file: resolve(cwd, error.file ?? '') }));
    if (placed.length > 0) return [{ id, findings: placed }];
    const text = lines.join('\n').trim();
    if (text === '' || (REMARK.test(text) && !/error|failed/.test(text))) return [];
    // The linker names no place, and may name temporary files.
    return [{ id, findings: [{ tool, message: `${packageOf(id)} does not build.\n${text}` } as Finding] }];
  });
  return {
    findings: parsing.withoutRepeats(failures.flatMap(({ findings }) => findings)),
    failed: failures.map(({ id }) => id),
  };
}

/** The package that an id belongs to: `x/a` for `x/a_test [x/a.test]`. */
export function packageOf(id: string): string {
  const [path = '', testBinary] = id.split(' [');
  return testBinary === undefined ? path : path.replace(/_test$/, '');
}

/** Go goes on, and exits as it does on errors, when a compiler that it started is killed. */
export function lostACompiler(output: string): boolean {
  return /\/(compile|link|vet|asm|cgo): signal: /.test(output);
}

export function moduleErrors(tool: string, lines: readonly string[]): Finding[] {
  return parsing
    .blocks(lines, /^go: errors parsing \S*go\.(mod|work):$/, /^(?!\S*go\.(mod|work):\d)/)
    .flatMap(({ body }) =>
      body.map((line): Finding => {
        const match = /^(?<file>[^:]+):(?<line>\d+)(?::(?<column>\d+))?: (?<message>.*)/.exec(line);
        return { tool, kind: 'config', ...parsing.placeIn(match), message: match?.groups?.message ?? line };
      }),
    );
}

/** In a log, a package's output ends at the first line that is not of Go's making. */
export function errorsInLog(tool: string, lines: readonly string[], fromVet: boolean): Finding[] {
  const outputs = packageOutputs(lines, /^(?!\t|# \[|(vet: )?[^\s:][^:]*\.go:\d)/);
  return parsing.withoutRepeats(
    outputs.filter(({ isFromVet }) => isFromVet === fromVet).flatMap((output) => placedErrors(tool, output.lines)),
  );
}
