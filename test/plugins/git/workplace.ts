import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createExec, newMark } from '../../../host/exec.js';
import { gitPlugin } from '../../../plugins/git/index.js';
import { locateProject } from '../../../workspace/git/locate-project.js';
import { recordStartSnapshot, takeSnapshot } from '../../../workspace/git/snapshots.js';
import { act } from '../../support/act.js';

/** The place in which `act` runs an action. */
export function placeOf({ root }, overrides = {}) {
  const { storeDirectory = locateProject(root).storeDirectory, runId = 'test' } = overrides;
  const runDirectory = join(storeDirectory, 'runs', runId);
  return { root, storeDirectory, runDirectory, runId, exec: createExec(root, newMark()), ...overrides };
}

export const run = ({ root }, name, input = {}, overrides = {}) => act(gitPlugin, name, input, { root, ...overrides });

/** Takes a snapshot and records it as the run's first, as the runtime does. */
export async function begin(project) {
  const place = placeOf(project);
  const id = await takeSnapshot(place);
  recordStartSnapshot(place, id);
  return id;
}

/** All that a restore promises to bring back. */
export function stateOf(project) {
  return {
    files: project.contents(),
    index: project.git('ls-files', '--stage', '-v'),
    status: project.git('--no-optional-locks', 'status', '--porcelain=v2', '--branch', '--untracked-files=all'),
    refs: project.git('for-each-ref'),
    stashes: project.git('stash', 'list', '--format=%H %gs'),
  };
}

/** Leaves a file partly staged, one edited and one untracked. */
export function addUserWork(project) {
  project.write({ 'staged.txt': 'base\n', 'edited.txt': 'base\n' });
  project.git('add', 'staged.txt', 'edited.txt');
  project.git('commit', '-qm', 'Base');
  project.write({ 'staged.txt': 'staged\n' });
  project.git('add', 'staged.txt');
  project.write({ 'staged.txt': 'staged, then edited\n', 'edited.txt': 'edited\n', 'untracked.txt': 'untracked\n' });
}

export const USER_WORK = ' M edited.txt\nMM staged.txt\n?? untracked.txt';

export const ODD_NAMES = [
  'a b',
  `q"uo'te`,
  'new\nline',
  'tab\tbed',
  '-rf',
  'naïve 日本',
  '*',
  '[a]',
  ':(top)x',
  'back\\slash',
];

/** Waits until files are old enough for a snapshot to trust their stat data. */
export const settle = () => sleep(2100);

/**
 * Runs `work` with an `exec` that never returns from the nth command that matches. No `finally` runs, so the disk is
 * as a kill -9 at that point would leave it. Returns false if the work finished first.
 */
export function dieAfter({ root }, pattern, nth, work) {
  const real = createExec(root, newMark());
  let count = 0;
  return new Promise((done, fail) => {
    const exec = async (argv, options) => {
      const result = await real(argv, options);
      if (!pattern.test(argv.join(' ')) || ++count < nth) return result;
      done(true);
      return new Promise(() => {});
    };
    work(exec).then(() => done(false), fail);
  });
}
