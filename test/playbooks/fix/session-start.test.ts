import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { expectAlignedBox, ID, STATE } from './harnessed.ts';

const loop = {
  feature: ID,
  type: 'fix',
  linkedTo: { featureName: '認証 🔑' },
  status: 'in_progress',
  attempt: 2,
  maxAttempts: 5,
  history: [{ approach: 'Rounded\nit\u001b[2J', result: 'failed' }],
};

test('it prints the active fix, from any folder of the repository', async () => {
  const project = repository({ [STATE]: JSON.stringify(loop), 'src/a.js': '' });
  const { stdout } = await fixbook(project, ['hook', 'session-start', '-C', 'src']);
  expectAlignedBox(stdout);
  expect(
    stdout
      .split('\n')
      .slice(1, 5)
      .map((line) => line.slice(1, -1).trim()),
  ).toEqual([
    `🔧 ACTIVE FIX: ${ID} (attempt 2/5)`,
    'Linked to: 認証 🔑',
    'Last: "Rounded it" → failed',
    `Resume: fixbook run fix ${ID} -C ..`,
  ]);
});

test.each([
  ['no harness', {}, 'session-start', ''],
  ["a feature's loop", { [STATE]: JSON.stringify({ ...loop, type: 'feature' }) }, 'session-start', ''],
  ['a broken file', { [STATE]: '{,' }, 'session-start', expect.stringContaining(`${STATE}:1:2`)],
  ['an unknown event', {}, 'session-strat', expect.stringContaining('Did you mean "session-start"?')],
])('with %s it prints nothing and exits 0', async (_, files, event, stderr) => {
  expect(await fixbook(folder(files), ['hook', event])).toMatchObject({ exit: 0, stdout: '', stderr });
});
