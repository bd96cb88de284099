// What one job showed of its tests. Records are kept beside the journal, which then holds only their ids.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FixbookError, plainText, Secrets, type TestResult, type Workplace } from '../../../sdk/index.js';
import { headline } from '../identity/fingerprint.js';
import { countNamedTests } from './count-tests.js';
import { failsCheck, type Outcome } from './outcome.js';

export type TestName = Pick<TestResult, 'file' | 'name'>;

export interface RecordedTest extends TestResult {
  /** The job did not get to it, and its status is from an earlier run. */
  readonly unseen?: true;
}

export interface TestRecord {
  readonly job: string;
  readonly source: string;
  readonly command: string;
  /** `empty` is a run that found no test, or skipped them all. */
  readonly ending: 'passed' | 'failed' | 'empty' | 'not_run';
  readonly isComplete: boolean;
  /** `whole_job` where we could not turn off stopping at a failure, and `its_folder` where one ended a test binary. */
  readonly failureStops: 'nothing' | 'its_folder' | 'whole_job';
  readonly tests: readonly RecordedTest[];
  /** From a runner that cannot list its tests: those that failed, and how many it says that it ran. */
  readonly failures: readonly TestName[];
  readonly count: number | null;
}

const ID = /^(\w[\w.-]*)\/([0-9a-f]{20})$/;

/** The id of a job's record, or empty for a job that cannot run tests. `tests` have paths from the root. */
export function recordJob(outcome: Outcome, tests: readonly TestResult[], place: Workplace): string {
  const { job, result, output = '' } = outcome;
  if (job.tool !== '' && job.role !== 'test') return '';
  const ending = endingOf(outcome);
  // It ran on these very files, earlier in this measurement.
  if (ending !== 'not_run' && result.test_record !== '') return result.test_record;
  const isUnlisted = tests.length === 0;
  return saveRecord(place, {
    job: job.id,
    source: job.source,
    command: result.command,
    ending,
    isComplete: ending === 'empty' || result.evidence === 'complete',
    failureStops: job.tool === '' ? 'whole_job' : result.unchecked.length > 0 ? 'its_folder' : 'nothing',
    tests,
    failures: isUnlisted && ending === 'failed' ? failuresOf(outcome) : [],
    count: isUnlisted ? countNamedTests(plainText(output)) : null,
  });
}

function endingOf({ result, refusal }: Outcome): TestRecord['ending'] {
  if (refusal?.code === 'nothing-checked') return 'empty';
  if (result.reused || result.deferred || result.evidence === 'not_run') return 'not_run';
  return result.passed ? 'passed' : 'failed';
}

/** Where no failure can be read from a test command's output, the command stands for its tests. */
function failuresOf({ job, result, diagnostics }: Outcome): TestName[] {
  const named = diagnostics
    .filter((one) => one.kind === 'test' && failsCheck(one))
    .map(({ file, message }) => ({ file, name: headline(message) }));
  return named.length === 0 && job.role === 'test' ? [{ file: '', name: result.command }] : named;
}

/** The id names the run, so that a later run can read the record too. A record that is already there costs nothing. */
export function saveRecord({ runDirectory }: Workplace, record: TestRecord): string {
  const [secrets, plain] = [new Secrets(), JSON.stringify(record)];
  const text = secrets.mayBeIn(plain) ? JSON.stringify(reworded(record, (words) => secrets.hide(words))) : plain;
  const digest = createHash('sha1').update(text).digest('hex').slice(0, 20);
  const file = fileOf(runDirectory, digest);
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.draft`, text);
    renameSync(`${file}.draft`, file);
  }
  return `${basename(runDirectory)}/${digest}`;
}

export function loadRecord({ runDirectory }: Workplace, id: string): TestRecord {
  const [, run, digest = ''] = ID.exec(id) ?? [];
  const file = run && fileOf(join(dirname(runDirectory), run), digest);
  const secrets = new Secrets();
  if (file && existsSync(file))
    return reworded(JSON.parse(readFileSync(file, 'utf8')), (words) => secrets.reveal(words));
  throw new FixbookError('unknown-test-record', `There is no record ${JSON.stringify(id)} of a run of tests.`, {
    hint: 'Give ids that check.run or a test action returned in this project. `fixbook prune` drops old ones.',
  });
}

/** Paths stay as they are, since tests are chosen by them. */
function reworded(record: TestRecord, convert: (words: string) => string): TestRecord {
  const renamed = <Test extends TestName>(test: Test): Test => ({ ...test, name: convert(test.name) });
  const [source, command] = [convert(record.source), convert(record.command)];
  return { ...record, source, command, tests: record.tests.map(renamed), failures: record.failures.map(renamed) };
}

const fileOf = (runDirectory: string, digest: string): string => join(runDirectory, 'tests', `${digest}.json`);
