import { type Finding, type Parser, parsing } from '../../../../sdk/index.js';
import { frameIn } from '../run-report.js';

const FILE = /^(?:FAIL| FAIL ) (?<file>\S.*?\.[cm]?[jt]sx?)(?: \([\d.]+ m?s[^()]*\))?$/;
const END_OF_FILE = /^ ?(PASS|FAIL) |^Test Suites: |^Summary of all failing tests/;
const FRAME_OR_SOURCE = /^\s+at |^ +(?:> *)?\d* \|/;

/** `printed` is the error with its stack, whose frames name the file as `framed`. */
export function failure(file: string, title: string | null, printed: readonly string[], framed = file): Finding {
  const detail = printed.filter((line) => !FRAME_OR_SOURCE.test(line));
  return parsing.testFailure('jest', { title, file, ...frameIn(printed, framed), detail });
}

export const jestParser = {
  // A long run repeats its failures in a summary.
  text: (lines): Finding[] =>
    parsing.withoutRepeats(
      parsing.blocks(lines, FILE, END_OF_FILE).flatMap(({ heading, body }) => {
        const file = withoutProjectName((heading.groups?.file ?? '').replace(/(^| )\.\//, '$1'), body);
        return parsing
          .blocks(body, /^ {2}● (?!Console$)(.+)/, /^ {2}● |^\S/)
          .map(({ heading: [, title = ''], body: detail }) =>
            failure(file, title === 'Test suite failed to run' ? null : title, detail),
          );
      }),
    ),
} satisfies Parser;

/** `FAIL unit a.test.js` names a project and a file, or a file with a space in its name. Stack frames tell which. */
function withoutProjectName(label: string, body: readonly string[]): string {
  const file = label.slice(label.indexOf(' ') + 1).trimStart();
  return body.some((line) => line.includes(`(${file}:`) || line.includes(`at ${file}:`)) ? file : label;
}
