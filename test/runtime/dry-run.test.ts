import { expect, test } from 'vitest';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';
import { cel, commit, edit, MEND, mending, script, straight, write } from './small-playbooks.ts';

test('reads run, writes are told, and measures after a skipped write are assumed', async () => {
  const states = {
    look: { do: 'file.exists', with: { path: 'a.txt' }, say: `There: ${cel('result.exists')}` },
    ask: { approve: 'Go on?' },
    edit,
    snapshot: { do: 'git.snapshot', say: 'Recorded.' },
    wipe: script('rm b.txt'),
    commit,
  };
  const project = mending([MEND], { states });
  const before = project.contents();
  const { json, stderr } = await fixbook(project, ['run', 'mend', '--dry-run', '--json']);
  expect(stderr.trimEnd().split('\n')).toEqual([
    'There: true',
    'Would ask, and assumes yes: Go on?',
    'Would have the agent edit (standard tier): "Mend a.txt.".',
    '  Results assumed: git.snapshot.',
    'Recorded. (assumed)',
    'Would run the script "rm b.txt".',
    `Would commit the run's changes as "Mend".`,
  ]);
  expect(json).toMatchObject({ run: null, outcome: 'pass', dry_run: true, would: { length: 3 } });
  expect(project.agent.calls()).toEqual([]);
  expect(project.contents()).toEqual(before);
  expect(project.exists('.git/fixbook')).toBe(false);
});

test('outside a repository a dry run leaves no folder behind', async () => {
  const project = folder(straight('mend', { snapshot: { do: 'git.snapshot' }, mend: write('a.txt', '') }));
  expect((await fixbook(project, ['run', 'mend', '--dry-run'])).exit).toBe(0);
  expect([project.exists('.fixbook/runs'), project.exists('a.txt')]).toEqual([false, false]);
});

test('a loop that waits for a skipped step ends, and the dry run takes the blame', async () => {
  const next = { failed: { when: '!result.ok', to: 'done' }, again: { to: 'poll' } };
  const project = folder(straight('poll', { poll: { ...script('false'), next } }));
  const { json } = await fixbook(project, ['run', 'poll', '--dry-run', '--json', '--quiet']);
  expect(json).toMatchObject({
    exit: 2,
    error: { code: 'too-many-steps', hint: expect.stringContaining('A real run') },
  });
});
