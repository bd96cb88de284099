// Vitest's JSON report lacks diffs, failed hooks and unhandled errors, and calls a test that never ran skipped.
import { writeFileSync } from 'node:fs';

const STATUSES = { pass: 'passed', fail: 'failed', skip: 'skipped', todo: 'skipped' };
const OUTSIDE_TESTS = 'An error was thrown outside any test.';

function textOf(error) {
  if (!error?.message) return String(error?.value ?? error?.name ?? error);
  const cause = error.cause?.message && textOf(error.cause).replace(/^(Caused by: )?/, 'Caused by: ');
  return [`${error.name ?? 'Unknown Error'}: ${error.message}`, error.diff, error.frame, cause]
    .filter(Boolean)
    .join('\n');
}

function failure(file, title, errors) {
  const stack = errors.flatMap(
    (error) => error?.stacks?.map((frame) => `${frame.file}:${frame.line}:${frame.column}`) ?? error?.stack,
  );
  return { type: 'failure', file, title, text: errors.map(textOf).join('\n'), stack: stack.join('\n') };
}

/** Under `--typecheck`, a type error outside the test files comes as an unhandled error. */
function unhandledRecord(error) {
  const [place] = error?.name === 'TypeCheckError' ? (error.stacks ?? []) : [];
  if (!place?.file) return failure(error?.VITEST_TEST_PATH, OUTSIDE_TESTS, [error]);
  return { type: 'type-error', file: place.file, line: place.line, column: place.column, text: error.message };
}

function* recordsOf(task, file, names, isUnderFailure) {
  const { state = task.mode, errors = [] } = task.result ?? {};
  const title = names.length > 0 ? names.join(' > ') : null;
  const hasFailed = state === 'fail' && (errors.length > 0 || !task.tasks);
  if (hasFailed) yield failure(file.filepath, title, errors);
  if (!(state in STATUSES) && !isUnderFailure) yield { type: 'unfinished' };
  if (!task.tasks) {
    const name = file.projectName ? `[${file.projectName}] ${title}` : title;
    yield { type: 'test', file: file.filepath, name, status: STATUSES[state] };
  }
  for (const child of task.tasks ?? []) {
    yield* recordsOf(child, file, [...names, child.name], isUnderFailure || hasFailed || STATUSES[state] === 'skipped');
  }
}

export default class Reporter {
  #path = process.env.FIXBOOK_TEST_REPORT;
  #config;

  onInit({ config, projects }) {
    delete process.env.FIXBOOK_TEST_REPORT;
    this.#config = config;
    // Before version 4 the only other way is CI=true, which the tests would see.
    config.snapshotOptions.updateSnapshot = 'none';
    for (const project of [{ config }, ...projects]) project.config.bail = 0;
  }

  /** From version 3. */
  onTestRunEnd(modules, errors) {
    this.onFinished(
      modules.map(({ task }) => task),
      errors,
    );
  }

  onFinished(files = [], errors = []) {
    const unhandled = this.#config.dangerouslyIgnoreUnhandledErrors ? [] : errors;
    const records = [
      ...files.flatMap((file) => [...recordsOf(file, file, [], false)]),
      ...unhandled.map(unhandledRecord),
    ];
    if (!records.some(({ type }) => type === 'unfinished')) records.push({ type: 'end' });
    writeFileSync(this.#path, records.map((record) => JSON.stringify(record)).join('\n'));
  }
}
