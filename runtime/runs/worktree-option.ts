import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { locateProject } from '../../workspace/git/locate-project.js';
import { type LoadedPlaybook, loadInProject } from '../load-playbook.js';
import { refuseIfLocked } from '../project/layers/locks.js';
import type { Project } from '../project/project.js';
import { edits } from './writer.js';

interface Choice {
  readonly worktree?: boolean;
  readonly supervisor?: unknown;
}

export function isolatedByConfig(playbook: Playbook, project: Project): boolean {
  return project.config.worktree === true && playbook.policyFrom !== 'base' && edits(playbook, project);
}

/** The playbook as it is to be run: with what a private work tree needs, if the option or the config asks for one. */
export function forWorktree(loaded: LoadedPlaybook, { worktree, supervisor }: Choice): LoadedPlaybook {
  const { playbook, project, reference, isolated } = loaded;
  if (!supervisor && worktree !== undefined && worktree !== (project.config.worktree ?? false))
    refuseIfLocked(project.locks, ['worktree'], worktree ? '--worktree' : '--no-worktree');
  // An item of a batch has a tree of its own already.
  if (isolated || supervisor || !(worktree ?? isolatedByConfig(playbook, project))) return loaded;
  if (locateProject(project.root).gitDirectory) return { ...loaded, ...loadInProject(reference, project, true) };
  const message = `${project.root} is not in a git repository, so it can have no private work tree.`;
  throw new FixbookError('not-a-repository', message, { hint: 'Run `git init` there, or give --no-worktree.' });
}
