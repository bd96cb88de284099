import { defineAction, inputOf, outputOf, text, texts } from '../../../../sdk/index.js';
import type { TestName, TestRecord } from '../../measure/test-record.js';

const tests = (description: string) =>
  ({
    type: 'array',
    description,
    items: outputOf({ file: text('Relative to the project, or empty.'), name: text('With the suites around it.') }),
  }) as const;

const named = (list: readonly TestName[]): TestName[] => list.map(({ file, name }) => ({ file, name }));

export const compareAction = defineAction({
  description: 'Says what became of each test between two runs. One that was renamed or moved is still the same test.',
  effect: 'read',
  input: inputOf(
    {
      before: texts('The `records` of the earlier run, or of the last comparison.'),
      after: texts("The `records` of the later run, or each job's `test_record`."),
      first_try: texts('The records of another run on the same files as `after`.'),
      files: texts('When the later run was of some test files only: those.'),
    },
    ['before', 'after'],
  ),
  output: outputOf({
    broken: tests('They passed, and now fail.'),
    mended: tests('They failed, and now pass.'),
    lost: tests('They passed or failed, and are now skipped or gone, though no failure kept the runner from them.'),
    flaky: tests('They ended differently in `first_try` and `after`, and so are neither broken nor mended.'),
    flipped_jobs: texts('The jobs that have a broken or mended test.'),
    records: texts('The latest that is known of every test: the `before` of the next comparison.'),
  }),
  standIn: ({ after }) => ({ broken: [], mended: [], lost: [], flaky: [], flipped_jobs: [], records: after }),
  async run({ before, after, first_try: firstTry = [], files }, context) {
    const { loadRecord, saveRecord } = await import('../../measure/test-record.js');
    const { compareRuns, differing, without } = await import('./compare-runs.js');
    const load = (ids: readonly string[]): TestRecord[] => ids.map((id) => loadRecord(context, id));
    const later = load(after);
    const { records, lost, ...flipped } = compareRuns(files ? within(files, load(before)) : load(before), later);
    const flaky = firstTry.length > 0 ? differing(load(firstTry), later) : [];
    const [broken, mended] = [without(flipped.broken, flaky), without(flipped.mended, flaky)];
    return {
      broken: named(broken),
      mended: named(mended),
      lost: named(lost),
      flaky: named(flaky),
      flipped_jobs: [...new Set([...broken, ...mended].map(({ job }) => job))],
      records: records.map((record) => saveRecord(context, record)),
    };
  },
});

function within(files: readonly string[], records: readonly TestRecord[]): TestRecord[] {
  const chosen = new Set(files);
  return records.map((record) => ({ ...record, tests: record.tests.filter(({ file }) => chosen.has(file)) }));
}
