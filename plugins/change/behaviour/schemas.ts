import { inputOf, outputOf, type Shape, text, texts } from '../../../sdk/index.js';
import { languagesField } from '../terms-schema.js';

export const input = inputOf(
  {
    since: text('The id of a snapshot from before the change.'),
    paths: texts('The changed files to read.'),
    test_files: texts('Globs of tests and their data.'),
    prose: texts('Globs of the files that only people read.'),
    directives: texts('Patterns of the comments that a compiler or a runtime obeys.'),
    languages: { ...languagesField, description: 'How to read each language, as for change.watch.' },
  },
  ['since', 'paths', 'test_files', 'languages'],
);

export const output = outputOf({
  code: texts('The files, tests aside, that differ in more than comments and layout.'),
  tests: texts('The test files that do.'),
  inline_tests: {
    type: 'array',
    description: 'The source files that hold tests, where those differ.',
    items: outputOf({ path: text('The file.'), text: text('Its old code with its new tests.') }),
  },
  new_names: texts('The names that both the code and the tests use more often than before, and those of new modules.'),
});

export type Question = Shape<typeof input>;
export type Behaviour = Shape<typeof output>;
