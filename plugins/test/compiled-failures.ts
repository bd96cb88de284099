import type { Finding } from '../../sdk/finding.js';
import { blocks, firstMatch, placeIn } from '../../sdk/reading/parser.js';
import { testFailure } from '../../sdk/reading/test-failure.js';

const RUST_PLACE = /panicked at (?<file>\S+):(?<line>\d+):(?<column>\d+)/;

/** The failed tests in the output of `go test -v` and `cargo test`. */
export function compiledFailures(output: string): Finding[] {
  const lines = output.split('\n');
  const logs = new Map(blocks(lines, /^=== RUN +(\S+)/, /^\S/).map(({ heading, body }) => [heading[1], body]));
  const failedParts = lines.flatMap((line) => /^ +--- FAIL: (\S+)/.exec(line)?.[1] ?? []);
  const go = lines
    .flatMap((line) => /^--- FAIL: (\S+)/.exec(line)?.[1] ?? [])
    .map((title) => {
      const names = [title, ...failedParts.filter((name) => name.startsWith(`${title}/`))];
      // Go names the file without its folder, so the place stays in the message alone.
      const detail = names.flatMap((name) => logs.get(name) ?? []);
      return testFailure('go', { title, file: '', detail });
    });
  const rust = blocks(lines, /^---- (.+) stdout ----$/, /^failures:$|^note: |^stack backtrace:/).map(
    ({ heading, body }) =>
      testFailure('cargo', {
        title: heading[1] ?? '',
        ...placeIn(firstMatch(body, RUST_PLACE)),
        detail: body.filter((line) => !RUST_PLACE.test(line)),
      }),
  );
  return [...go, ...rust];
}
