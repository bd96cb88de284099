import type { Shape } from '../../../sdk/index.js';
import {
  defineAction,
  definePlugin,
  diagnosticsSchema,
  durationSchema,
  inputOf,
  NOTHING,
  outputOf,
  shell,
  texts,
  toMilliseconds,
  wording,
} from '../../../sdk/index.js';
import { testResultsSchema } from '../measure/results.js';
import { compareAction } from './compare/compare-action.js';
import { type Invocation, invocationOf, type Selection } from './invocation.js';

const OUTPUT_LINES = 80;
const OUTPUT_CHARACTERS = 8000;
const NO_COMMAND = 'The project has no test command. Set `checks.test` in .fixbook/config.yaml.';

const selection = {
  command: {
    type: ['string', 'null'],
    description:
      "A shell command. Without one, the config's `checks.test`, else the one that the project's files imply.",
  },
  files: { type: 'array', items: { type: 'string', minLength: 1 }, description: 'Run only these test files.' },
  pattern: { type: ['string', 'null'], description: "Run only the tests that the runner's own name filter matches." },
} as const;

const runInput = inputOf({
  ...selection,
  timeout: { ...durationSchema, default: '10m', description: 'The time allowed, such as 90s.' },
});
const recordsField = texts('They stand for these results in `test.compare`.');

const invocationSchema = outputOf({
  command: { type: ['string', 'null'], description: 'The command as a person would type it. Null when there is none.' },
  runner: {
    type: ['string', 'null'],
    description: '`vitest`, `jest`, `node:test`, `pytest`, `go`, `cargo`, ..., or `command` when it is not known.',
  },
  narrowed: {
    type: 'boolean',
    description: 'Whether `files` or `pattern` was passed on. A command that cannot take them is run whole.',
  },
});

function described(invocation: Invocation | null): Shape<typeof invocationSchema> {
  return { command: invocation?.shown ?? null, runner: invocation?.runner ?? null, narrowed: !!invocation?.narrowed };
}

function inWords({ command, files = [], pattern }: Selection): string {
  return [
    `run ${command || 'the tests'}`,
    files.length > 0 && `in ${shell.quote(files)}`,
    pattern && `matching ${shell.quote([pattern])}`,
  ]
    .filter(Boolean)
    .join(' ');
}

const command = defineAction({
  description: 'Says what `test.run` would run.',
  effect: 'read',
  input: inputOf(selection),
  output: invocationSchema,
  standIn: ({ command }) => ({ command: command || 'npm test', runner: 'command', narrowed: false }),
  run: (input, context) => described(invocationOf(input, context)),
});

const run = defineAction({
  description: "Runs the project's tests, or some of them. A run of no tests is never a pass.",
  effect: 'write',
  claims: () => NOTHING,
  input: runInput,
  output: outputOf({
    passed: { type: 'boolean', description: 'Tests ran, and none failed.' },
    ran: { type: 'boolean', description: 'False when there is no runner, or it found no test. A broken test ran.' },
    reason: { type: 'string', description: 'Why nothing ran, as a sentence. Empty when `ran`.' },
    ...invocationSchema.properties,
    tests: { type: ['integer', 'null'], description: 'How many passed or failed. Null when the runner does not say.' },
    results: testResultsSchema,
    records: recordsField,
    failures: { ...diagnosticsSchema, description: 'At least one when tests ran and did not pass.' },
    output: { type: 'string', description: 'The end of what it printed.' },
  }),
  doing: () => 'Running the tests',
  describe: inWords,
  standIn: ({ command }) => ({
    passed: true,
    ran: true,
    reason: '',
    command: command || 'the tests',
    runner: 'command',
    narrowed: false,
    tests: null,
    results: [],
    records: [],
    failures: [],
    output: '',
  }),
  async run(input, context) {
    const invocation = invocationOf(input, context);
    const { runTests } = await import('./run-tests.js');
    const { notRun, tests, results, records, failures, output } = invocation
      ? await runTests(invocation, toMilliseconds(input.timeout), context)
      : { notRun: NO_COMMAND, tests: 0, results: [], records: [], failures: [], output: '' };
    return {
      passed: notRun === '' && failures.length === 0,
      ran: notRun === '',
      reason: notRun,
      ...described(invocation),
      tests,
      results,
      records,
      failures,
      output: wording.endOf(output, OUTPUT_CHARACTERS).split('\n').slice(-OUTPUT_LINES).join('\n'),
    };
  },
});

const record = defineAction({
  description: 'Runs tests only to note how each ends, so that a run after an edit can be compared with this one.',
  effect: 'write',
  claims: () => NOTHING,
  input: runInput,
  output: outputOf({
    records: recordsField,
    failures: { ...diagnosticsSchema, description: 'As for `test.run`.' },
    reason: { type: 'string', description: 'Why nothing ran, or empty.' },
  }),
  doing: () => 'Noting which tests there are',
  describe: (input) => `${inWords(input)}, to note which tests there are`,
  standIn: { records: [], failures: [], reason: '' },
  async run(input, context) {
    const invocation = invocationOf(input, context);
    if (!invocation) return { records: [], failures: [], reason: NO_COMMAND };
    const { runTests } = await import('./run-tests.js');
    const { records, failures, notRun } = await runTests(invocation, toMilliseconds(input.timeout), context);
    return { records, failures, reason: notRun };
  },
});

export const testPlugin = definePlugin({
  name: 'test',
  description: "Runs a project's tests with its own runner.",
  actions: { run, command, record, compare: compareAction },
});
