// The steps that write where the user works are short, so a user who acts at random seldom meets them.
import { expect, test } from 'vitest';
import { runPlaybook } from '../../runtime/index.ts';
import { straight, write } from '../runtime/small-playbooks.ts';
import { repository } from '../support/project.ts';
import { aroundPrograms } from './moments.ts';
import { simulatedUser } from './simulated-user.ts';

/** `STRIDE=1` leaves out no moment. */
const STRIDE = Number(process.env.STRIDE ?? 19);
const [BROKEN, MENDED] = ['broken', 'mended'].map((first) => `${first}\ntwo\nthree\n`);
const restore = { do: 'git.restore', with: { snapshot: '${{ steps.before.id }}' } };
const commit = { do: 'git.commit', with: { message: 'Mend' } };
const edit = write('a.txt', MENDED);
const before = { do: 'git.snapshot' };
const look = { do: 'git.status' };

const RUNS = {
  'git.restore': { states: { before, edit, look, restore, again: restore, commit } },
  'git.commit': { states: { before, edit, look, commit, restore } },
  'git.worktree_land': { states: { edit, commit }, worktree: true },
};

/** Gives nothing when the action has no such moment. */
async function runWith(action, deed, moment) {
  const { states, worktree } = RUNS[action];
  const project = repository({ 'a.txt': BROKEN, ...straight('mend', states) });
  const user = simulatedUser(project, { source: 'a.txt', comment: '#' });
  let [begun, wait, isDone] = [0, moment, false];
  const atMoment = () => {
    if (begun !== 1 || isDone || wait-- > 0 || user.mustWait(deed)) return;
    isDone = true;
    user.does(deed);
  };
  const onEvent = (event) => {
    if (event.type === 'action' && (begun > 0 || event.action === action)) begun += 1;
  };
  const result = await aroundPrograms(atMoment, () => runPlaybook('mend', { cwd: project.root, worktree, onEvent }));
  return isDone && { project, user, result };
}

test.each(Object.keys(RUNS).flatMap((action) => ['append', 'commit'].map((deed) => [action, deed])))(
  '%s removes and commits nothing of a user who, in the middle of it, does this: %s',
  async (action, deed) => {
    let moment = 0;
    for (; ; moment += STRIDE) {
      const run = await runWith(action, deed, moment);
      if (!run) break;
      const { project, user, result } = run;
      const check = (value) => expect.soft(value, `At moment ${moment}: ${result.message}`);
      check(result.outcome).not.toBe('error');
      for (const { path, line } of user.lines) check(project.exists(path) && project.read(path)).toContain(line);
      for (const { commit } of user.commits) check(project.git('rev-list', 'HEAD')).toContain(commit);
      check(project.git('log', '--all', '--patch', '--grep=Mend')).not.toContain('mine-');
      check(project.git('diff', '--cached', '--name-only')).toBe('');
    }
    expect(moment).toBeGreaterThan(STRIDE);
  },
  1800_000,
);
