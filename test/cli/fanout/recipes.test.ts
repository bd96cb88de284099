import { expect, test } from 'vitest';
import { migration, renamedMethod, renameOne } from '../../playbooks/health-fix/migrations.ts';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { missing, renaming } from '../../support/recipes.ts';
import { startRedis } from '../../support/redis.ts';
import { eventually, scriptedAgent } from '../../support/scripted-agent.ts';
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

/** A project whose policy package has a recipe, and which starts a batch over other repositories, one at a time. */
function starting(repos) {
  const project = repository({ '.fixbook/playbooks/learner.yaml': learner, '.fixbook/config.yaml': 'extends: policy' });
  project.write({ 'node_modules/policy/recipes/ours.yaml': renaming('ours', 'ours') });
  const each = `repo=${repos.map(({ root }) => root).join(',')}`;
  const fanout = async (...args) =>
    (await fixbook(project, ['fanout', ...args, '--each', each, '--jobs', '1', '--json'])).json;
  return { project, fanout };
}

const messagesOf = ({ outputs }) => outputs.items.map(({ message }) => message);

test("an item has the batch's recipes, its own and those of earlier items, and so has a private work tree", async () => {
  const { project, fanout } = starting([
    repository(),
    repository({ '.fixbook/recipes/theirs.yaml': renaming('theirs', 'theirs') }),
  ]);
  expect(messagesOf(await fanout('learner'))).toEqual([
    'package ours',
    'project theirs, package ours, learned size-to-length',
  ]);
  project.write({ '.fixbook/recipes/uncommitted.yaml': renaming('uncommitted', 'theirs') });
  const { json } = await fixbook(project, ['run', 'learner', '--worktree', '--json']);
  expect(json.message).toContain('project uncommitted, package ours, learned size-to-length');
});

needs('redis-server')('what one worker learns serves another with no call, and only the batch keeps it', async () => {
  const [redis, agent] = [await startRedis(), scriptedAgent([renameOne()])];
  const repos = ['bag', 'tin'].map((noun) => migration(renamedMethod({ files: 2, each: 5, noun }), null));
  const homes = repos.map(() => folder({ '.fixbook/config.yaml': JSON.stringify({ agent: agent.settings }) }));
  for (const [index, home] of homes.entries()) {
    const args = ['worker', '--queue', redis.url, '--allow', repos[index].root];
    const { output } = startFixbook(home, args, { env: { XDG_DATA_HOME: home.root } });
    await eventually(() => expect(output.stderr).toContain('serves'));
  }
  const { project, fanout } = starting(repos);
  const printed = async (...args) => (await fixbook(project, args)).stdout;

  const { message, outputs } = await fanout('health-fix', '--queue', redis.url, '--set', 'typescript_fixes=[]');
  expect(message).toContain('Errors fixed: 19 by recipes, 1 by the agent. Calls to the agent: 1.');
  expect(await printed('recipes')).toMatch(/^ts2339-count +learned .* 2 +0 +19$/m);
  expect(homes.map((home) => home.exists('fixbook/learned-fixes/recipes'))).toEqual([false, false]);

  const { run } = outputs.items[1];
  expect(await printed('explain', run)).toMatch(/ ts2339-count +recipe +kept /);
  await printed('report', run, '--out', 'report.html');
  expect(project.read('report.html')).toMatch(/Fixed by recipes<\/dt><dd>10<[\s\S]*>Recipe ts2339-count</);

  // A later batch sends what this machine has.
  expect(messagesOf(await fanout('learner', '--queue', redis.url))[0]).toBe('package ours, learned ts2339-count');
});
