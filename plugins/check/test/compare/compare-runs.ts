// What became of each test between two runs.
import { groupBy } from '../../../../sdk/index.js';
import type { RecordedTest, TestName, TestRecord } from '../../measure/test-record.js';
import { stoppedBefore } from './not-reached.js';
import { type JobTest, Pairing, placeAndName } from './pair-tests.js';

export type JobTestName = TestName & { readonly job: string };

export interface Changes {
  readonly broken: JobTestName[];
  readonly mended: JobTestName[];
  readonly lost: JobTestName[];
}

export interface Comparison extends Changes {
  /** The latest that is known of every test, with what `after` did not get to carried over from `before`. */
  readonly records: TestRecord[];
}

const hasRun = ({ ending }: TestRecord): boolean => ending !== 'not_run';
const byJob = (records: readonly TestRecord[]): Map<string, TestRecord> =>
  new Map(records.map((record) => [record.job, record]));
const ofJob = <Test extends TestName>(job: string, tests: readonly Test[]): (Test & { job: string })[] =>
  tests.map((test) => ({ ...test, job }));
const testsOf = (records: readonly TestRecord[]): JobTest[] => records.flatMap(({ job, tests }) => ofJob(job, tests));

export function compareRuns(before: readonly TestRecord[], after: readonly TestRecord[]): Comparison {
  const now = byJob(after.filter(hasRun));
  const waiting = after.filter((record) => !hasRun(record));
  // A job whose command was edited has a new id, and is then known by its check.
  const isWaiting = ({ job, source }: TestRecord): boolean =>
    !now.has(job) && waiting.some((one) => one.job === job || one.source === source);
  const due = before.filter((record) => !isWaiting(record));
  const { carried, ...listed } = compareListed(testsOf(due), now);

  const earlier = byJob(due);
  const all = [listed, ...due.map((record) => compareUnlisted(record, now.get(record.job)))];
  const unseen = groupBy(carried, ({ job }) => job);
  const latest = [...now.values()].map((record) =>
    withEarlier(record, earlier.get(record.job), unseen.get(record.job) ?? []),
  );
  return {
    broken: all.flatMap(({ broken }) => broken),
    mended: all.flatMap(({ mended }) => mended),
    lost: all.flatMap(({ lost }) => lost),
    records: [...latest, ...before.filter(isWaiting)],
  };
}

/** The tests that ended differently in two runs on the same files. */
export function differing(first: readonly TestRecord[], second: readonly TestRecord[]): JobTestName[] {
  const { partners } = new Pairing(testsOf(first), testsOf(second));
  const again = byJob(second.filter(hasRun));
  const unlisted = first.filter(hasRun).map((record) => compareUnlisted(record, again.get(record.job)));
  return [
    ...[...partners].flatMap(([one, other]) => (one.status === other.status ? [] : other)),
    ...unlisted.flatMap(({ broken, mended }) => [...broken, ...mended]),
  ];
}

function compareListed(
  before: readonly JobTest[],
  now: ReadonlyMap<string, TestRecord>,
): Changes & { carried: JobTest[] } {
  const after = testsOf([...now.values()]);
  const pairing = new Pairing(before, after);
  const hadResult = before.filter(({ status }) => status !== 'skipped');
  pairing.followRenames(hadResult, after);
  const isMissing = (test: JobTest): boolean => (pairing.partners.get(test)?.status ?? 'skipped') === 'skipped';
  const notReached = new Set(
    [...groupBy(before, ({ job }) => job)].flatMap(([job, tests]) => {
      const record = now.get(job);
      const isExplained = record && stoppedBefore(record, tests);
      return tests.filter((test) => !pairing.partners.has(test) && isExplained?.(test));
    }),
  );

  const turned = (from: JobTest['status'], to: JobTest['status']): JobTest[] =>
    hadResult.flatMap((test) => {
      const partner = pairing.partners.get(test);
      return test.status === from && partner?.status === to ? partner : [];
    });
  const missing = hadResult.filter(isMissing);
  const mayBeThere = (test: JobTest): boolean =>
    !pairing.partners.has(test) && (notReached.has(test) || now.get(test.job)?.isComplete === false);
  return {
    broken: turned('passed', 'failed'),
    mended: turned('failed', 'passed'),
    // A run that is cut short loses a test once, and not again in every run after it.
    lost: missing.filter((test) => !(mayBeThere(test) && (notReached.has(test) || test.unseen))),
    carried: missing.filter(mayBeThere),
  };
}

/** Of a runner that cannot list its tests, we know whether all passed, and perhaps how many ran. */
function compareUnlisted(before: TestRecord, now: TestRecord | undefined): Changes {
  if (!now || before.tests.length + now.tests.length > 0) return { broken: [], mended: [], lost: [] };
  const { job, command, ending } = now;
  const fewer = ending === 'failed' ? 0 : (before.count ?? 0) - (now.count ?? 0);
  return {
    broken: before.ending === 'passed' ? ofJob(job, now.failures) : [],
    mended: ending === 'passed' && fewer <= 0 ? ofJob(job, before.failures) : [],
    lost: fewer > 0 ? [{ job, file: '', name: `${fewer} of the ${before.count} that \`${command}\` ran` }] : [],
  };
}

function withEarlier(now: TestRecord, before: TestRecord | undefined, carried: readonly JobTest[]): TestRecord {
  const unseen = carried.map(({ file, name, status }): RecordedTest => ({ file, name, status, unseen: true }));
  // A run that fails may have stopped there.
  const count = now.ending === 'failed' && before?.count ? Math.max(before.count, now.count ?? 0) : now.count;
  return { ...now, tests: [...now.tests, ...unseen], count };
}

export function without(tests: readonly JobTestName[], others: readonly JobTestName[]): JobTestName[] {
  const keyOf = (test: JobTestName): string => `${test.job}\0${placeAndName(test)}`;
  const excluded = new Set(others.map(keyOf));
  return tests.filter((test) => !excluded.has(keyOf(test)));
}
