// Reads what each test binary printed, out of cargo's two streams merged.
import { basename, isAbsolute, relative, resolve } from 'node:path';
import { type Finding, groupBy, type JsonMap, parsing, type TestResult, textAt } from '../../../../sdk/index.js';
import { partName } from '../unchecked.js';
import type { Workspace } from '../workspace.js';
import { doctestIn, failedOutputs, failureOf } from './parser.js';

export interface BinaryRun {
  readonly tests: TestResult[];
  readonly findings: Finding[];
  /** Its name, if some of its tests never had their turn. */
  readonly unchecked: string[];
}

interface Binary {
  readonly name: string;
  /** The root of its crate. */
  readonly file: string;
  readonly root: string;
  readonly isDoc: boolean;
}

/** From `running 3 tests` to the summary. Doctests may come in two rounds. */
interface Round {
  /** The lines that tell how each test went. */
  readonly progress: string[];
  /** What the failed tests printed, and their names. */
  readonly report: string[];
  isOver: boolean;
}

const TOOL = 'cargo-test';
/** It follows on the same line when the binary before it ended in the middle of one. */
const HEADING = / {5}Running [^()]+ \((?<executable>.+)\)$| {3}Doc-tests (?<crate>\S+)$/;
const FAILED = /error: (doc)?test failed, to rerun pass/;
const OUTCOME =
  /\btest (\S+ - [^\n]*?\(line \d+\)|[\w:#]+)(?: - (?:should panic|compile fail|compile))? +\.\.\. (ok|FAILED|ignored)?/g;
const SUMMARY = /test result: (ok|FAILED)\. \d+ passed/;

export function binaryRuns(workspace: Workspace, records: readonly JsonMap[], lines: readonly string[]): BinaryRun[] {
  const targets = workspace.packages.flatMap((member) => member.targets.map((target) => ({ member, target })));
  const sources = new Map(
    records.map((record) => [basename(textAt(record, 'executable')), textAt(record, 'target', 'src_path')]),
  );
  return parsing.blocks(lines, HEADING, /^error: \d+ targets? failed:$/).map(({ heading, index, body }) => {
    const { executable, crate } = heading.groups ?? {};
    const own = targets.find(({ target }) =>
      executable ? target.src_path === sources.get(basename(executable)) : target.name.replaceAll('-', '_') === crate,
    );
    const name = own ? partName(own.member, own.target) : (crate ?? '');
    const binary = { name, file: own?.target.src_path ?? '', root: workspace.workspace_root, isDoc: !executable };
    const cutOff = lines[index + body.length + 1]?.split(HEADING, 1) ?? [];
    return binaryRun(binary, [...body, ...cutOff]);
  });
}

function binaryRun(binary: Binary, lines: readonly string[]): BinaryRun {
  const { name, file } = binary;
  const hasFailed = lines.some((line) => FAILED.test(line));
  const rounds = roundsIn(lines);
  const detail = lines.filter((line) => !FAILED.test(line) && !/^running \d/.test(line)).slice(-20);
  if (rounds.length === 0 && !binary.isDoc) {
    // With `harness = false`, the binary is one test, and its exit code is the verdict.
    const findings = hasFailed ? [parsing.testFailure(TOOL, { title: name, file, detail })] : [];
    return { tests: [{ file, name, status: hasFailed ? 'failed' : 'passed' }], findings, unchecked: [] };
  }

  const { tests, findings } = outcomes(binary, rounds);
  const isWhole = rounds.length > 0 && rounds.every(({ isOver }) => isOver);
  if (!isWhole && !hasFailed) {
    const message = `The test binary of ${name} exited with 0 before its tests were over.`;
    findings.push({ tool: TOOL, kind: 'unreadable', file, message });
  } else if (hasFailed && (!isWhole || findings.length === 0)) {
    const title = `The test binary of ${name} crashed.`;
    findings.push({ ...parsing.testFailure(TOOL, { title, file, detail }), kind: 'collection' });
  }
  return { tests, findings, unchecked: isWhole ? [] : [name] };
}

function roundsIn(lines: readonly string[]): Round[] {
  const rounds: Round[] = [];
  // A failed test may have printed another run of tests.
  let depth = 0;
  for (const line of lines) {
    if (/running \d+ tests?$/.test(line) && depth++ === 0) rounds.push({ progress: [], report: [], isOver: false });
    const round = rounds.at(-1);
    if (!round || depth === 0) continue;
    if (SUMMARY.test(line)) round.isOver = --depth === 0;
    else if (round.report.length > 0 || /^(failures|successes):$/.test(line)) round.report.push(line);
    else if (depth === 1) round.progress.push(line);
  }
  return rounds;
}

function outcomes({ file, root }: Binary, rounds: readonly Round[]): Pick<BinaryRun, 'tests' | 'findings'> {
  const all = rounds.flatMap(({ progress, report, isOver }) => {
    const outputs = new Map(failedOutputs(report).map(({ title, output }) => [title, output]));
    // What a test's child process prints may stand between its name and its verdict, so this list decides.
    const listed = report.includes('failures:') ? report.slice(report.lastIndexOf('failures:')) : [];
    const failed = new Set(listed.flatMap((line) => /^ {4}(\S.*)/.exec(line)?.[1] ?? []));
    const verdicts = new Map([...failed].map((title) => [title, 'FAILED']));
    for (const [, title = '', verdict = ''] of progress.flatMap((line) => [...line.matchAll(OUTCOME)])) {
      if (!failed.has(title) && (isOver || verdict !== '')) verdicts.set(title, verdict);
    }
    return [...verdicts].map(([title, verdict]) => ({
      title,
      verdict,
      doc: doctestIn(title),
      output: outputs.get(title) ?? [],
    }));
  });
  // An item's doctests differ in their lines alone, and are told apart by their order.
  const named = [...groupBy(all, ({ title, doc }) => doc?.name ?? title)].flatMap(([name, same]) =>
    same
      .sort((a, b) => (a.doc?.line ?? 0) - (b.doc?.line ?? 0))
      .map((test, index) => ({ ...test, name: index === 0 ? name : `${name} #${index + 1}` })),
  );
  const tests = named.map(({ name, verdict, doc }): TestResult => {
    const status = verdict === 'FAILED' ? 'failed' : verdict === 'ignored' ? 'skipped' : 'passed';
    return { file: doc ? resolve(root, doc.file) : file, name, status };
  });
  const findings = named
    .filter(({ verdict }) => verdict === 'FAILED')
    .map(({ title, output, name }) => {
      const failure = failureOf(title, output, name);
      const isInWorkspace =
        failure.file && !(isAbsolute(failure.file) && relative(root, failure.file).startsWith('..'));
      return isInWorkspace
        ? { ...failure, file: resolve(root, failure.file ?? '') }
        : { ...failure, file, line: 0, column: 0 };
    });
  return { tests, findings };
}
