import { expect, test } from 'vitest';
import { cel, mending } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';

test('explain says which rule fired, and on which facts', async () => {
  const next = {
    enough: { when: 'vars.n >= policy.most && vars.n > 0', to: 'done' },
    again: { set: { n: cel('vars.n + 1') }, to: 'count' },
  };
  const project = mending(null, { states: { count: { next } }, vars: { n: 0 }, policy: { most: 1 } });
  const { run } = (await fixbook(project, ['run', 'mend', '--json'])).json;

  const { stdout } = await fixbook(project, ['explain', run.slice(0, 3)]);
  expect(stdout).toContain('✗ enough: vars.n (0) >= policy.most (1) is false\n');
  expect(stdout).toContain('✓ enough: vars.n (1) >= policy.most (1) is true; vars.n (1) > 0 is true\n');

  const { json } = await fixbook(project, ['explain', '--state', 'count', '--json']);
  expect(json).toMatchObject({
    run,
    status: 'finished',
    outcome: 'pass',
    unfinished: null,
    steps: [{ rule: 'again', set: { n: 1 } }, { rule: 'enough' }],
  });
  expect((await fixbook(project, ['explain', '--state', 'cuont'])).stderr).toContain('Did you mean "count"?');
});
