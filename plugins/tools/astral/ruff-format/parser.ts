import type { Finding, Parser } from '../../../../sdk/index.js';

const HEADING = /^unformatted: File would be reformatted/;
const CONCISE = /^(?<file>[^:]+)(?::cell \d+)?(?::\d+:\d+)?: unformatted: File would be reformatted/;
const ARROW = /^ *--> ([^:]+)/;
const SUMMARY = /^\d+ files? would be reformatted(, \d+ files? already formatted)?$/;

/** `--diff` names the same file on both sides, as few other programs do. */
function diffed(lines: readonly string[]): string[] {
  if (!lines.some((line) => SUMMARY.test(line))) return [];
  return lines.flatMap((line, index) => {
    const file = /^--- ([^:]+\.(?:pyi?|ipynb|md))(?::cell \d+)?$/.exec(line)?.[1];
    return file && lines[index + 1] === `+++${line.slice(3)}` ? file : [];
  });
}

export const ruffFormatParser = {
  text(lines): Finding[] {
    const listed = lines.flatMap(
      (line, index) =>
        /^Would reformat: (.+)/.exec(line)?.[1] ??
        CONCISE.exec(line)?.[1] ??
        (HEADING.test(line) ? ARROW.exec(lines[index + 1] ?? '')?.[1] : undefined) ??
        [],
    );
    return [...new Set([...listed, ...diffed(lines)])].map((file) => ({
      tool: 'ruff-format',
      file,
      line: 0,
      code: 'format',
      message: 'The file is not formatted.',
    }));
  },
} satisfies Parser;
