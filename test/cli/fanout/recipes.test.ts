import { expect, test } from 'vitest';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { missing, renaming } from '../../support/recipes.ts';
import { startRedis } from '../../support/redis.ts';
import { eventually } from '../../support/scripted-agent.ts';
import { needs } from '../../support/tools.ts';

/** It says which recipes it was given, and then learns one. */
const learner = JSON.stringify({
  start: 'find',
  states: {
    find: { do: 'recipe.find', with: { diagnostics: ['size', 'ours', 'theirs'].map(missing) }, next: 'learn' },
    learn: { do: 'recipe.record', with: { text: renaming(), result: 'helped', sites: 2 }, next: 'done' },
    done: { outcome: 'done', say: "${{ steps.find.recipes.map(one, one.origin + ' ' + one.name).join(', ') }}" },
  },
});

function fleet() {
  const repos = [repository(), repository({ '.fixbook/recipes/theirs.yaml': renaming('theirs', 'theirs') })];
  const project = repository({ '.fixbook/playbooks/learner.yaml': learner, '.fixbook/config.yaml': 'extends: policy' });
  project.write({ 'node_modules/policy/recipes/ours.yaml': renaming('ours', 'ours') });
  const each = `repo=${repos.map(({ root }) => root).join(',')}`;
  async function expectToLearn(...flags) {
    const { json } = await fixbook(project, ['fanout', 'learner', '--each', each, '--jobs', '1', '--json', ...flags]);
    expect(json.outputs.items.map(({ message }) => message)).toEqual([
      'package ours',
      'project theirs, package ours, learned size-to-length',
    ]);
    expect((await fixbook(project, ['recipes', '--json'])).json.recipes).toMatchObject([
      { name: 'ours' },
      { name: 'size-to-length', origin: 'learned', helped: 2, sites: 4 },
    ]);
  }
  return { project, repos, expectToLearn };
}

test("an item has the batch's recipes, its own and those of earlier items, and so has a private work tree", async () => {
  const { project, expectToLearn } = fleet();
  await expectToLearn();
  project.write({ '.fixbook/recipes/uncommitted.yaml': renaming('uncommitted', 'theirs') });
  const { json } = await fixbook(project, ['run', 'learner', '--worktree', '--json']);
  expect(json.message).toContain('project uncommitted, package ours, learned size-to-length');
});

needs('redis-server')('what one worker learns reaches another and the batch, and no worker keeps it', async () => {
  const [redis, { repos, expectToLearn }] = [await startRedis(), fleet()];
  const homes = repos.map(() => folder());
  for (const [index, home] of homes.entries()) {
    const args = ['worker', '--queue', redis.url, '--allow', repos[index].root];
    const { output } = startFixbook(home, args, { env: { XDG_DATA_HOME: home.root } });
    await eventually(() => expect(output.stderr).toContain('serves'));
  }
  await expectToLearn('--queue', redis.url);
  expect(homes.map((home) => home.exists('fixbook/learned-fixes'))).toEqual([false, false]);
});
