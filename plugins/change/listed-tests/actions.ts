import { defineAction, inputOf, outputOf, text } from '../../../sdk/index.js';
import { listedTests, reachInput, testsFound } from './schemas.js';

export const untouchedTestsAction = defineAction({
  description: 'Finds the tests that a change has neither skipped, edited nor removed.',
  effect: 'measure',
  input: inputOf({ watch: text('The id that change.watch gave.'), tests: listedTests }, ['watch', 'tests']),
  output: outputOf({ tests: testsFound('Those that are written as they were, and that no new skip covers.') }),
  standIn: { tests: [] },
  async run({ watch, tests }, context) {
    return { tests: await (await import('./untouched.js')).untouchedAmong(tests, watch, context) };
  },
});

export const distantTestsAction = defineAction({
  description: 'Finds the tests whose code does not lead, from name to name, to anything that an edit changed.',
  effect: 'measure',
  input: reachInput,
  output: outputOf({ tests: testsFound('None, where a test or the edit cannot be read so.') }),
  standIn: { tests: [] },
  async run(question, context) {
    return { tests: await (await import('./distant.js')).distantAmong(question, context) };
  },
});
