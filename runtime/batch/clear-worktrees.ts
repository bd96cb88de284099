import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import { endMarked } from '../../host/descendants.js';
import { contains } from '../../workspace/files/path-guard.js';
import { Git } from '../../workspace/git/git-command.js';
import { locateProject } from '../../workspace/git/locate-project.js';
import { removeTree } from '../../workspace/git/private-tree/remove.js';
import { RunStore } from '../runs/run-store.js';
import { BatchFiles } from './batch-files.js';

type Queue = (work: () => Promise<unknown>) => Promise<unknown>;

export function hasWorktree(top: string): boolean {
  return existsSync(top) && locateProject(top).top === top && locateProject(top).gitDirectory !== null;
}

/** Not `git worktree prune`, which would also forget a work tree of the user's on a disk that is not mounted. */
export async function removeWorktree(git: Git, top: string, inTurn: Queue = (work) => work()): Promise<void> {
  const runs = hasWorktree(top) ? new RunStore(top).list() : [];
  for (const run of runs) if (run.state().status === 'interrupted') await endMarked(run.header.mark);
  await removeTree(top);
  await inTurn(() => git.attempt(['worktree', 'remove', '--force', '--force', top], { interruptible: false }));
}

/** Removes every work tree of a batch, and its copies of the user's files. Its branches stay. */
export async function clearWorktrees(place: Workplace): Promise<void> {
  const files = new BatchFiles(place);
  if (!existsSync(files.directory)) return;
  const { home } = files;
  for (const top of new Set(files.keys('repository').flatMap((key) => files.read('repository', key)?.top ?? []))) {
    if (!existsSync(top)) continue;
    const git = Git.forUser(place.exec, top);
    const { stdout } = await git.attempt(['worktree', 'list', '--porcelain']);
    for (const [, path = ''] of stdout.matchAll(/^worktree (.+)$/gm))
      if (contains(home, path)) await removeWorktree(git, path);
  }
  for (const folder of [home, join(files.directory, 'inputs')]) await rm(folder, { recursive: true, force: true });
}
