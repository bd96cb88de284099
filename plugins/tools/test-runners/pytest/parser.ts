import { type Finding, groupBy, type Parser, parsing } from '../../../../sdk/index.js';

/** A line of the short summary. With no `::`, it is about a file or folder that could not be collected. */
const SUMMARY =
  /^(?:FAILED|ERROR) (?<file>[^\s:][^:]*?\.py|[\w./-]+)(?:::(?<title>[^\s[]+(?:\[.*?\])?))?(?: - (?<reason>.*))?$/;
/** What precedes the test on a subtest's line: `SUBFAILED[message] (i=1)`, in which either part may be missing. */
const SUBTEST = /^SUBFAIL(?:ED)?(?:[[(].*?[\])])? (?=[^\s:[(]+::)/;
const PART = /^=+ (\S+)/;
const SECTION = /^_+ (?<phase>ERROR (?:collecting|at \w+ of) )?(?!_ )(?<name>.+?) _+$/;
/** A section's name is the test's, with dots for `::`, and then what tells a subtest apart. */
const TEST_NAME = /^(?:\[doctest\] )?([^\s[]+(?:\[.*?\](?= [[(]|$))?)/;
const BEFORE_PARAMETERS = /^[^[]*/;
const FRAME = /^(.+?\.py):(\d+):|^E +File "(.+)", line (\d+)/;
const CONFTEST = /^ImportError while loading conftest '(.+)'\.$/;

interface Failed {
  readonly file: string;
  readonly title: string | null;
  readonly traceback: readonly string[];
  readonly reason?: string;
}

interface Section extends Failed {
  /** What a line of the summary finds it by. */
  readonly name: string;
  /** Tests that passed, or failed as expected, may have sections too. */
  readonly isFailure: boolean;
}

export function failure({ file, title, traceback, reason = '' }: Failed): Finding {
  const explained = traceback.filter((line) => /^E( |$)/.test(line)).map((line) => line.slice(1));
  const frames = traceback.map((line) => FRAME.exec(line)?.filter(Boolean));
  const own = frames.findLast((frame) => frame?.[1] && (file.endsWith(frame[1]) || frame[1].endsWith(file)));
  const detail = explained.length > 0 ? explained : reason.split('\n');
  return parsing.testFailure('pytest', { title, file, line: Number(own?.[2] ?? 0), detail });
}

/** A conftest.py that cannot be imported stops pytest before it has a session to report on. */
export function brokenConftests(lines: readonly string[]): Finding[] {
  return parsing
    .blocks(lines, CONFTEST, /^$/)
    .map(({ heading, body }) => failure({ file: heading[1] ?? '', title: null, traceback: body }));
}

/** `listed` has the names that are known to be whole, whatever their parameters look like. */
function sectionsIn(lines: readonly string[], listed: ReadonlySet<string>): Section[] {
  // A log may have lost its start, and with it the heading of its first part.
  return parsing.blocks(['= ?', ...lines], PART, PART).flatMap(({ heading: [, part = ''], body }) =>
    parsing.blocks(body, SECTION, /^-+ Captured /).map(({ heading, body: traceback }): Section => {
      const { phase, name = '' } = heading.groups ?? {};
      const isFailure = part === 'FAILURES' || part === 'ERRORS';
      if (phase === 'ERROR collecting ') return { name, file: name, title: null, traceback, isFailure };
      const test = listed.has(name) ? name : (TEST_NAME.exec(name)?.[1] ?? name);
      const file = traceback.map((line) => /^(?!E )(\S.*?\.py):\d+:/.exec(line)?.[1]).find(Boolean) ?? '';
      const title = test.replace(BEFORE_PARAMETERS, (path) => path.replaceAll('.', '::'));
      return { name: test, file, title, traceback, isFailure };
    }),
  );
}

function summaryIn(lines: readonly string[]): (Omit<Failed, 'traceback'> & { name: string })[] {
  return lines.flatMap((line) => {
    const { file, title = null, reason } = SUMMARY.exec(line.replace(SUBTEST, 'FAILED '))?.groups ?? {};
    const name = title?.replace(BEFORE_PARAMETERS, (path) => path.replaceAll('::', '.'));
    return file ? { file, title, reason, name: name ?? file } : [];
  });
}

export const pytestParser = {
  text(lines): Finding[] {
    const summary = summaryIn(lines);
    const sections = sectionsIn(lines, new Set(summary.map(({ name }) => name)));
    // Tests of one name in several files have sections of one name, in the summary's order.
    const unread = groupBy(sections.toReversed(), ({ name }) => name);
    const listed = summary.flatMap((entry): Failed[] => {
      const traceback = unread.get(entry.name)?.pop()?.traceback;
      return traceback || entry.file.endsWith('.py') ? [{ ...entry, traceback: traceback ?? [] }] : [];
    });
    // `-r` chooses what the summary lists. A test that fails only by its subtests has a section with no frame.
    const placed = new Set([...summary, ...sections].flatMap(({ name, file }) => (file ? name : [])));
    const left = new Set([...unread.values()].flat());
    const unlisted = sections.filter((one) => one.isFailure && left.has(one) && (one.file || !placed.has(one.name)));
    // A test is one failure, however many of its subtests and phases failed.
    const tests = groupBy([...listed, ...unlisted], ({ file, title }) => `${file}::${title}`);
    const failures = [...tests.values()].flatMap(([first, ...rest]) =>
      first ? failure({ ...first, traceback: [first, ...rest].flatMap(({ traceback }) => traceback) }) : [],
    );
    return [...failures, ...brokenConftests(lines)];
  },
} satisfies Parser;
