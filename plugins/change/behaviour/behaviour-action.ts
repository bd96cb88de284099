import { defineAction } from '../../../sdk/index.js';
import { input, output } from './schemas.js';

export const behaviourAction = defineAction({
  description: 'Sorts the files of a change into code, tests, and those in which nothing changed that can run.',
  effect: 'measure',
  input,
  output,
  standIn: ({ paths }) => ({ code: paths, tests: [], inline_tests: [], new_names: [] }),
  run: async (question, context) => (await import('./sort-change.js')).sortChange(question, context),
});
