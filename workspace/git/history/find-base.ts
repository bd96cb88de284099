// The commit that a change is compared with.
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import type { Git } from '../git-command.js';
import type { Repository, WorkTree } from '../work-tree.js';

/** With neither, the base is HEAD, and the change is the uncommitted work. */
export interface BaseChoice {
  /** A ref. The base is where HEAD's history left it. */
  readonly since?: string;
  readonly commit?: string;
}

const MOST_COMMITS = 100;

export function repositoryOf({ repository, top }: WorkTree): Repository {
  if (repository) return repository;
  throw new FixbookError('not-a-repository', `${top} is not in a git repository, so a change there has no base.`, {
    hint: 'Run `git init` and commit, or name the project with -C.',
  });
}

export async function findBase(git: Git, { since, commit }: BaseChoice): Promise<string> {
  if (since && commit)
    throw new FixbookError('bad-usage', 'A change has one base, and two were given.', {
      hint: 'Give either --since or --base.',
    });
  const found = await commitOf(git, since || commit || 'HEAD');
  if (!since) return found;
  const base = await git.optional(['merge-base', found, await commitOf(git, 'HEAD')]);
  if (base) return base;
  const isShallow = (await git.text(['rev-parse', '--is-shallow-repository'])) === 'true';
  throw new FixbookError('no-merge-base', `${since} and HEAD have no commit in common here.`, {
    hint: isShallow
      ? 'This clone is shallow. Get more of the history with `git fetch --deepen=200`, or `git fetch --unshallow`.'
      : 'Name the branch that this one was made from.',
  });
}

/** As for `git switch`, a branch that only `origin` has goes by its own name. */
async function commitOf(git: Git, ref: string): Promise<string> {
  for (const name of ref === 'HEAD' ? [ref] : [ref, `origin/${ref}`]) {
    const { ok, stdout } = await git.attempt([
      'rev-parse',
      '--quiet',
      '--verify',
      '--end-of-options',
      `${name}^{commit}`,
    ]);
    if (ok) return stdout.trim();
  }
  throw ref === 'HEAD'
    ? new FixbookError('unknown-ref', 'There is no commit yet to compare with.', { hint: 'Make the first commit.' })
    : new FixbookError('unknown-ref', `This repository has no branch, tag or commit "${ref}".`, {
        hint: 'Check the name with `git branch --all`, or get it with `git fetch`.',
      });
}

/** The latest of those that HEAD has and the base lacks, newest first, without merges. */
export async function commitsSince(git: Git, base: string): Promise<{ id: string; subject: string }[]> {
  const format = ['--no-show-signature', '--no-merges', `--max-count=${MOST_COMMITS}`, '--format=%H %s'];
  const log = await git.text(['log', ...format, '--ignore-missing', 'HEAD', `^${base}`, '--']);
  return [...log.matchAll(/^(\w+) ?(.*)$/gm)].map(([, id = '', subject = '']) => ({ id, subject }));
}

/** The tracked paths, from the top, at which the files on disk may differ from a commit's. */
export function pathsDifferingFrom(git: Git, commit: string): Promise<string[]> {
  const plainly = ['--no-renames', '--no-relative', '--no-ext-diff', '--ignore-submodules=all'];
  return git.list(['diff', '--name-only', '-z', ...plainly, commit, '--']);
}
