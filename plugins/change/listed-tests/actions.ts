import { defineAction, inputOf, outputOf, type Shape, text, texts } from '../../../sdk/index.js';
import { languagesField } from '../terms-schema.js';

const test = { file: text('Its file, or empty.'), name: text('As its runner lists it.') };
const given = { type: 'array', items: inputOf(test, ['file', 'name']), description: 'The tests in question.' } as const;
const found = (description: string) => ({ type: 'array', items: outputOf(test), description }) as const;

export type ListedTest = Shape<typeof given>[number];

export const untouchedTestsAction = defineAction({
  description: 'Finds the tests that a change has neither skipped, edited nor removed.',
  effect: 'measure',
  input: inputOf({ watch: text('The id that change.watch gave.'), tests: given }, ['watch', 'tests']),
  output: outputOf({ tests: found('Those that are written as they were, and that no new skip covers.') }),
  standIn: { tests: [] },
  async run({ watch, tests }, context) {
    return { tests: await (await import('./untouched.js')).untouchedAmong(tests, watch, context) };
  },
});

const reachInput = inputOf(
  {
    since: text('The id of the snapshot from before the edit.'),
    paths: texts("The edit's files of code."),
    tests: given,
    languages: languagesField,
  },
  ['since', 'paths', 'tests', 'languages'],
);

export type ReachQuestion = Shape<typeof reachInput>;

export const distantTestsAction = defineAction({
  description: 'Finds the tests whose code does not lead, from name to name, to anything that an edit changed.',
  effect: 'measure',
  input: reachInput,
  output: outputOf({ tests: found('None, where a test or the edit cannot be read so.') }),
  standIn: { tests: [] },
  async run(question, context) {
    return { tests: await (await import('./distant.js')).distantAmong(question, context) };
  },
});
