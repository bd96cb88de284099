import { diagnosticsSchema, flag, outputOf, type Shape, text, texts } from '../../../sdk/index.js';

const evidence = {
  enum: ['complete', 'cut_short', 'not_run'],
  description: 'It saw all that it is for; or a crash, or an error that hides others, stopped it; or it did not run.',
} as const;
const reason = text('Why it is not complete, or empty.');
const exitCode = { type: 'integer', description: 'Its exit code, or -1 when it has none.' } as const;
const seconds = { type: 'number', description: 'How long it took.' } as const;

const checkSchema = outputOf({
  source: text('The check, as it was named.'),
  command: text('What a person would type to see the same.'),
  status: { enum: ['clean', 'findings', 'not_run'], description: 'Whether it gave any diagnostic.' },
  exit_code: exitCode,
  seconds,
  evidence,
  reason,
});

export const jobResultSchema = outputOf({
  id: text('As in the plan.'),
  source: text('The first of the checks that have it.'),
  command: text('With its folder.'),
  via: text('What leads to it.'),
  tool: text('Empty for a command that ran whole.'),
  exit_code: exitCode,
  seconds,
  evidence,
  reason,
  unchecked: texts('What it did not check, though no diagnostic of its own says so: packages, or the job itself.'),
  count: { type: 'integer', description: 'How many of `diagnostics` are its own. They are in the order of the jobs.' },
  passed: flag('It ran, and nothing fails it.'),
  reads: texts('The packages that it is known to read.'),
  reused: flag('Its result is from before the files in `earlier.changed` were changed.'),
  deferred: flag('It runs tests and was put off. Its earlier result stands in.'),
  test_record: { ...text('Stands for its tests in `test.compare`. Empty if it cannot run any.'), default: '' },
});

export const testResultsSchema = {
  type: 'array',
  description: 'Every test, from the runners that can list theirs.',
  items: outputOf({
    file: text('Relative to the project, or empty.'),
    name: text('With the suites around it.'),
    status: { enum: ['passed', 'failed', 'skipped'], description: 'How it ended.' },
  }),
} as const;

export const measurementSchema = outputOf({
  clean: flag('Every check ran and none gave a diagnostic, not even a warning.'),
  diagnostics: {
    ...diagnosticsSchema,
    description: 'What the checks found. What several of them report is here once.',
  },
  checks: { type: 'array', items: checkSchema, description: 'One entry for each check.' },
  jobs: { type: 'array', items: jobResultSchema, description: 'One entry for each program that the checks run.' },
  tests: testResultsSchema,
  fixed: { ...diagnosticsSchema, description: 'Those of `baseline` that are gone. Empty without one.' },
  introduced: texts('Fingerprints that are not in `baseline`. Empty without one.'),
  persisting: texts('Fingerprints that are in `baseline` too. Empty without one.'),
});

export const earlierSchema = {
  type: 'object',
  description: 'A measurement to take results from, for the jobs that no changed file can reach.',
  properties: {
    jobs: { type: 'array', items: jobResultSchema, description: 'Its `jobs`.' },
    diagnostics: { ...diagnosticsSchema, description: 'Its `diagnostics`.' },
    changed: texts('The files that have changed since.'),
    defer_tests: flag('Put off the tests too, where there are other jobs.'),
    again: texts('The ids of jobs to run whatever has changed.'),
  },
  required: ['jobs', 'diagnostics', 'changed'],
  additionalProperties: false,
} as const;

export type CheckResult = Shape<typeof checkSchema>;
export type JobResult = Shape<typeof jobResultSchema>;
export type Earlier = Shape<typeof earlierSchema>;
export type Measurement = Shape<typeof measurementSchema>;
