import { type Finding, type Parser, parsing } from '../../../../sdk/index.js';

const PANIC = /^thread '[^']*'(?: \(\d+\))? panicked at (?<file>[^\s:][^:]*):(?<line>\d+):(?<column>\d+)/;
const DOCTEST = /^(?<name>(?<file>[^:]+?) - .*)\(line (?<line>\d+)\)$/;
const END_OF_OUTPUT = /^failures:$|^successes:$|^note: run with `RUST_BACKTRACE|^stack backtrace:|^test result: /;

/** A doctest is named for its line, which is no part of its identity. */
export function doctestIn(title: string): { name: string; file: string; line: number } | undefined {
  const match =
    title.endsWith(')') && title.includes(' - ') && /\(line \d+\)$/.test(title) ? DOCTEST.exec(title) : null;
  const { file, line } = parsing.placeIn(match);
  return match ? { name: (match.groups?.name ?? '').replace(/( -)? $/, ''), file, line } : undefined;
}

/** What each failed test printed, under its name as libtest gives it. */
export function failedOutputs(lines: readonly string[]): { title: string; output: string[] }[] {
  // With --show-output, the tests that passed are shown in the same way.
  let hasPassed = false;
  const ofFailures = lines.filter((line) => {
    hasPassed = line === 'successes:' || (hasPassed && !/^(failures:$|test result: )/.test(line));
    return !hasPassed;
  });
  return parsing.blocks(ofFailures, /^---- (.+) stdout ----$/, END_OF_OUTPUT).map(({ heading, body }) => ({
    title: heading[1] ?? '',
    output: body,
  }));
}

export function failureOf(title: string, output: readonly string[], name = doctestIn(title)?.name ?? title): Finding {
  // A doctest's panic has its place in the program that rustdoc made of it.
  const doctest = doctestIn(title);
  const place = doctest
    ? { file: doctest.file, line: doctest.line, column: 0 }
    : parsing.placeIn(parsing.firstLineMatching(output, PANIC));
  const detail = output.filter((text) => !PANIC.test(text));
  return parsing.testFailure('cargo-test', { title: name, ...place, detail });
}

export const cargoTestParser = {
  text: (lines): Finding[] => failedOutputs(lines).map(({ title, output }) => failureOf(title, output)),
} satisfies Parser;
