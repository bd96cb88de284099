import { posix } from 'node:path';
import type { RecordedTest, TestRecord } from '../../measure/test-record.js';
import { placeAndName } from './pair-tests.js';

/** Between a test and a subtest that it starts, in node:test and in Go. */
const SUBTEST = / > |\//g;

/** Tells whether a failure in `now` explains why it does not report a test of the `earlier` run. */
export function stoppedBefore(now: TestRecord, earlier: readonly RecordedTest[]): (test: RecordedTest) => boolean {
  const failed = now.tests.filter(({ status }) => status === 'failed');
  const parents = new Set(failed.map(placeAndName));
  const folders = new Set(now.failureStops === 'its_folder' ? failed.map(({ file }) => posix.dirname(file)) : []);
  const behind = new Set(now.failureStops === 'whole_job' ? afterLastFailure(now, earlier) : []);
  return (test) =>
    behind.has(test) ||
    folders.has(posix.dirname(test.file)) ||
    [...test.name.matchAll(SUBTEST)].some(({ index }) =>
      parents.has(placeAndName({ file: test.file, name: test.name.slice(0, index) })),
    );
}

/** When a failure is the last thing that ran, the tests that used to follow it. */
function afterLastFailure(now: TestRecord, earlier: readonly RecordedTest[]): RecordedTest[] {
  const ran = now.tests.filter(({ status }) => status !== 'skipped');
  if (ran.at(-1)?.status !== 'failed') return [];
  const reached = new Set(ran.map(placeAndName));
  return earlier.slice(earlier.findLastIndex((test) => reached.has(placeAndName(test))) + 1);
}
