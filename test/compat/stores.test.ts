import { expect, test } from 'vitest';
import { brokenProject, lastCommit, right } from '../playbooks/health-fix/broken-project.ts';
import { fixbook } from '../support/cli.ts';
import { needs } from '../support/tools.ts';
import { HEALTH_FIX, released, releasedRepository } from './released.ts';

needs('ruff', 'ty')('the baseline hides every old finding, also after it has moved, and no new one', async () => {
  const { ask, read, write } = releasedRepository('baseline');
  const review = () => ask('run', 'diagnostic-review', '--new-only');
  expect(await review()).toMatchObject({ outcome: 'pass', outputs: { in_baseline: 3, findings: [] } });

  write({ 'shop/cart.py': `import sys\n${read('shop/cart.py')}` });
  expect(await review()).toMatchObject({
    outcome: 'fail',
    outputs: { in_baseline: 3, findings: [{ file: 'shop/cart.py', line: 1, code: 'F401' }] },
  });
});

test('the learned fix mends another project, which has no agent', async () => {
  const project = brokenProject(null);
  const { json } = await fixbook(project, [...HEALTH_FIX, '--json'], { env: released('learned-fix').env });
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2, remaining: 0, rounds: 0 } });
  expect([project.read('src/a.ts'), project.read('src/b.ts')]).toEqual([right('a'), right('b')]);
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
});

test('the config that init wrote passes the check, runs tsc and the tests, and outlasts another init', async () => {
  const { ask, read } = releasedRepository('init');
  const config = read('.fixbook/config.yaml');
  expect((await ask('check', 'health-fix')).problems).toEqual([]);
  const { outcome, outputs, message } = await ask(...HEALTH_FIX);
  expect([outcome, outputs.initial]).toEqual(['fail', 3]);
  expect(message).toMatch(/src\/a\.ts:1: TS2322/);
  expect(message).toMatch(/a\.test\.js:1: counts/);
  expect(await ask('init')).not.toHaveProperty('error');
  expect(read('.fixbook/config.yaml')).toBe(config);
});

test('the agent that init turned on is used', async () => {
  const { ask } = releasedRepository('init-with-agent');
  expect(await ask(...HEALTH_FIX, '--error-source', 'tsc')).toMatchObject({
    outcome: 'paused',
    outputs: { reason: 'manual', task: 'fix-errors' },
  });
});
