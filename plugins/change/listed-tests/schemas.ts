import { inputOf, outputOf, type Shape, text, texts } from '../../../sdk/index.js';
import { languagesField } from '../terms-schema.js';

const test = { file: text('Its file, or empty.'), name: text('As its runner lists it.') };
export const listedTests = {
  type: 'array',
  items: inputOf(test, ['file', 'name']),
  description: 'The tests in question.',
} as const;
export const testsFound = (description: string) => ({ type: 'array', items: outputOf(test), description }) as const;

export type ListedTest = Shape<typeof listedTests>[number];

export const reachInput = inputOf(
  {
    since: text('The id of the snapshot from before the edit.'),
    paths: texts("The edit's files of code."),
    tests: listedTests,
    languages: languagesField,
  },
  ['since', 'paths', 'tests', 'languages'],
);

export type ReachQuestion = Shape<typeof reachInput>;
