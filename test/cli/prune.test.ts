import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { straight, write } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { repository } from '../support/project.ts';

test('prune drops only what it is asked to, and what it keeps can still be undone', async () => {
  const project = repository({
    'b.txt': 'old\n',
    ...straight('wait', { ask: { approve: 'Go?' } }),
    ...straight('one', { one: write('a.txt', 'new\n') }),
    ...straight('two', { two: write('b.txt', 'new\n') }),
  });
  const ids = [];
  for (const name of ['wait', 'one', 'two']) ids.push((await fixbook(project, ['run', name, '--json'])).json.run);
  const prune = async (...flags) => (await fixbook(project, ['prune', ...flags, '--json'])).json;

  expect(await prune()).toEqual({ pruned: [], kept: 3, dry_run: false });
  expect((await prune('--all', '--dry-run')).pruned).toHaveLength(3);
  expect(await prune('--keep', '1')).toMatchObject({ pruned: [ids[1]], kept: 2 });
  await fixbook(project, ['undo', ids[2]]);
  expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['new\n', 'old\n']);

  expect((await prune('--all')).kept).toBe(0);
  expect(['runs', 'snapshots'].flatMap((name) => readdirSync(project.path(`.git/fixbook/${name}`)))).toEqual([]);
});
