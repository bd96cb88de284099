export interface TestCount {
  /** Those that passed or failed. A skipped test did not run. */
  readonly ran: number;
  readonly failed: number;
}

/** The lines in which runners sum up: vitest and jest, pytest, cargo, and those with one line to a figure. */
const SUMMARIES = [
  /^ *Tests:? +\d+ (?:passed|failed|skipped|todo|total).*/gm,
  /^(?:=+ )?(?:no tests ran|\d+ (?:passed|failed|skipped|deselected|x(?:failed|passed)|errors?|warnings?)\b.*) in [\d.]+s.*/gm,
  /^test result: .*/gm,
  /^ *\d+ (?:passing|failing|pass|fail)(?: \(\w+\))?$/gm,
];
const NODE_SUMMARY = /^[#ℹ] (pass|fail|cancelled) +(\d+)$/gm;
/** From version 22, Node counts a file in which the filter matched nothing as one passing test. */
const NODE_WHOLE_FILE = /^(?:ok \d+ -|✔) \S+\.[cm]?[jt]sx?(?: \([\d.]+ms\))?$/gm;
const NODE_FILE_AS_TEST = /(?<=^(?:(?:not )?ok \d+ -|[✔✖]) )\S+\.[cm]?[jt]sx?(?=(?: \([\d.]+ms\))?$)/gm;
/** Surefire's total for a module. The line of a single class goes on with its time. */
const MAVEN_SUMMARY =
  /^(?:\[\w+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$/gm;
const MAVEN_NONE = /^\[INFO\] (?:No tests to run|Tests are skipped)\.$/m;
const GO_TEST = /^--- (PASS|FAIL): /gm;
const GO_PACKAGE = /^(?:ok {2}|\? {3}|FAIL)\t\S+/m;
/** What fails a run and is no failed test: a file that does not load or build, a fixture, an error between tests. */
const BREAKAGES = [
  /^ *Test (?:Files|Suites:) +[1-9]\d* failed/m,
  /^ +Errors +[1-9]\d* errors?$/m,
  /^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* errors?\b.* in [\d.]+s/m,
  /^FAIL\t\S/m,
  /^error: could not compile /m,
];

/** How a runner begins and ends. With more beginnings than ends, the code under test ended the process. */
const BRACKETS = [
  [/^=+ test session starts =+$/gm, /^=+ .* in [\d.]+ ?s.* =+$/gm],
  [/^running \d+ tests?$/gm, /test result: (?:ok|FAILED)\. /g],
  [/^ *● +process\.exit called with "0"/gm, /^Tests: +\d/gm],
] as const;

export function endsMidRun(output: string): boolean {
  const times = (pattern: RegExp): number => output.match(pattern)?.length ?? 0;
  return BRACKETS.some(([start, end]) => times(start) > times(end));
}

export function reportsBreakage(output: string): boolean {
  return BREAKAGES.some((breakage) => breakage.test(output));
}

/** How many tests the output says were run, summed over every suite in it. Null when it does not say. */
export function countTests(output: string, isFiltered: boolean): TestCount | null {
  const lines = SUMMARIES.flatMap((summary) => output.match(summary) ?? []);
  const node = [...output.matchAll(NODE_SUMMARY)];
  const maven = [...output.matchAll(MAVEN_SUMMARY)].map((match) => match.slice(1).map(Number));
  if (lines.length + node.length + maven.length === 0 && !GO_PACKAGE.test(output) && !MAVEN_NONE.test(output))
    return null;

  const figures = [
    ...[...lines.join('\n').matchAll(/(\d+) (x?pass|x?fail)/g)].map(([, count, word]) => ({ count, word })),
    ...node.map(([, word, count]) => ({ count, word })),
    ...maven.flatMap(([all = 0, failures = 0, errors = 0, skipped = 0]) => [
      { count: all - failures - errors - skipped, word: 'pass' },
      { count: failures + errors, word: 'fail' },
    ]),
    ...[...output.matchAll(GO_TEST)].map(([, word]) => ({ count: 1, word })),
  ];
  const sum = (kind: RegExp): number =>
    figures.reduce((total, { count, word = '' }) => total + (kind.test(word) ? Number(count) : 0), 0);
  const emptyFiles = isFiltered && node.length > 0 ? (output.match(NODE_WHOLE_FILE)?.length ?? 0) : 0;
  return { ran: Math.max(0, sum(/./) - emptyFiles), failed: sum(/^(fail|cancelled)/i) };
}

/** A count that does not depend on whether the tests pass, so that two runs can be compared. Null when there is none. */
export function countNamedTests(output: string): number | null {
  const count = countTests(output, false);
  // Without -v, Go names only the tests that fail.
  if (!count || (GO_PACKAGE.test(output) && !/^=== RUN /m.test(output))) return null;
  const files = output.match(NODE_SUMMARY) ? new Set(output.match(NODE_FILE_AS_TEST)).size : 0;
  return Math.max(0, count.ran - files);
}
