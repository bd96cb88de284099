import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadPlaybook } from '../../../runtime/index.js';
import { testPlugin } from '../../support/playbook.js';
import { folder } from '../../support/project.js';
import { brokenByOracle, graphs, sourceOf } from './random-graphs.js';

test('for random graphs, an invariant is reported broken exactly when some path breaks it', async () => {
  const project = folder();
  const seen = { true: 0, false: 0 };
  const agrees = fc.asyncProperty(graphs, async ({ playbooks, invariants }) => {
    project.write({
      'main.yaml': sourceOf(playbooks.main, invariants),
      'mid.yaml': sourceOf(playbooks.mid),
      'leaf.yaml': sourceOf(playbooks.leaf),
    });
    const problems = await loadPlaybook('./main.yaml', { cwd: project.root, plugins: [testPlugin().plugin] }).then(
      () => [],
      (error) => error.problems,
    );
    expect(problems.filter(({ code }) => code !== 'invariant-broken')).toEqual([]);
    const reported = invariants.map((_, index) => problems.some(({ message }) => message.includes(`"i${index}"`)));
    expect(reported).toEqual(brokenByOracle({ playbooks, invariants }));
    for (const isBroken of reported) seen[isBroken] += 1;
  });
  await fc.assert(agrees, { seed: 1, numRuns: 200 });
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(1500);
});
