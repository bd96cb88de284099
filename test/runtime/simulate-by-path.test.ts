import { expect, test } from 'vitest';
import { simulate } from '../../runtime/index.js';
import { folder } from '../support/project.js';

test('a playbook given by its path is simulated with the scenarios beside it, or with made-up inputs', async () => {
  const { root: cwd } = folder({
    'ops/greet.yaml': 'inputs: { who: string! }\nstart: a\nstates: { a: { outcome: pass, say: "${{ inputs.who }}" } }',
    'ops/scenarios/greet.test.yaml':
      'playbook: ../greet.yaml\nscenarios: { ann: { inputs: { who: Ann }, expect: { outcome: pass } } }',
  });
  expect((await simulate('ops/greet.yaml', { cwd, name: 'ann' })).scenarios).toMatchObject([{ message: 'Ann' }]);
  expect((await simulate('ops/greet.yaml', { cwd })).scenarios).toMatchObject([{ message: 'who-1' }]);
});
