import { mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import type { ActionContext } from '../../engine/actions/action-context.js';
import { digestOf } from '../../engine/data/digest.js';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { slug } from '../../engine/expressions/text-functions.js';
import { dataHome } from '../../workspace/files/data-home.js';
import { hasIdentity } from '../../workspace/git/commit/identity.js';
import { Git } from '../../workspace/git/git-command.js';
import { locateProject } from '../../workspace/git/locate-project.js';
import { withoutHooks } from '../../workspace/git/private-tree/repository.js';
import { rootOf } from '../project/project.js';
import { listPaths } from '../runs/drift.js';
import type { Plan, RepositoryRecord } from './batch-files.js';
import type { Item } from './schemas.js';
import { CarriedFiles, findUncommitted } from './workspace/carried-files.js';
import { install } from './workspace/furnish.js';
import { isUrl, withoutCredentials } from './workspace/remote-url.js';

export type Source = Pick<Item, 'repo' | 'ref'>;

export function keyOf({ repo }: Pick<Source, 'repo'>): string {
  return `${slug(basename(repo ?? 'here', '.git'), 40)}-${digestOf(repo ?? '').slice(0, 8)}`;
}

/** Finds or clones a repository, and sets its uncommitted inputs aside in `inputs`. */
export async function openRepository(
  source: Source,
  inputs: string,
  { workspace }: Plan,
  configAt: (root: string) => JsonMap,
  context: ActionContext,
): Promise<RepositoryRecord> {
  const { repo, ref } = source;
  const isRemote = repo !== null && isUrl(repo);
  const root = isRemote ? await clone({ repo, ref }, context) : rootOf({ cwd: repo ?? context.root });
  const { top, gitDirectory } = locateProject(root);
  if (!gitDirectory) {
    throw new FixbookError('not-a-repository', `${root} is not in a git repository, and each item needs a work tree.`, {
      hint: 'Run `git init` there and commit, or give each item a "repo".',
    });
  }
  const git = Git.forUser(context.exec, top);
  const base = await commitOf(git, isRemote ? null : ref, repo ?? top);
  if (!(await hasIdentity({ git }))) {
    throw new FixbookError('no-identity', `git does not know who you are in ${top}, so no result could be committed.`, {
      hint: 'Set user.name and user.email with `git config`.',
    });
  }
  const folder = relative(top, root) || '.';
  const { carried, named, leftOut } = await findUncommitted(git, top, folder, workspace);
  new CarriedFiles(inputs, carried).setAside(top);
  if (isRemote) await install(git, top, folder, workspace);
  if (leftOut.length > 0)
    context.notify(`Items start from the last commit of ${top}, without your edits to:\n${listPaths(leftOut)}`);
  const origin = isRemote ? repo : await git.optional(['config', '--get', 'remote.origin.url']);
  const url = origin && isUrl(origin) ? withoutCredentials(origin) : origin?.startsWith('/') ? origin : top;
  const baseBranch = await branchOnOrigin(git, ref);
  return { repo, top, folder, base, baseBranch, url, carried, travelling: named, config: configAt(root) };
}

async function branchOnOrigin(git: Git, ref: string | null): Promise<string | undefined> {
  const named = ref === null || ref === 'HEAD' ? await git.optional(['branch', '--show-current']) : ref;
  const name = named?.replace(/^(refs\/heads|(refs\/remotes\/)?origin)\//, '');
  if (!name || name === 'HEAD') return undefined;
  return (await git.attempt(['show-ref', '--verify', '--quiet', `refs/remotes/origin/${name}`])).ok ? name : undefined;
}

/** It outlives the batch, since it holds the result branch. */
async function clone({ repo, ref }: Source & { repo: string }, { exec, runId }: ActionContext): Promise<string> {
  const clones = join(dataHome(), 'clones', runId);
  const top = join(clones, keyOf({ repo }));
  await rm(top, { recursive: true, force: true });
  mkdirSync(clones, { recursive: true });
  const git = withoutHooks(Git.forUser(exec, clones));
  await git.run(['clone', '--quiet', '--origin=origin', '--', repo, top]);
  if (ref !== null) await git.in(top).run(['checkout', '--quiet', '--detach', await commitOf(git.in(top), ref, repo)]);
  return top;
}

async function commitOf(git: Git, ref: string | null, name: string): Promise<string> {
  for (const candidate of ref === null ? ['HEAD'] : [ref, `origin/${ref}`]) {
    const commit = await git.optional([
      'rev-parse',
      '--quiet',
      '--verify',
      '--end-of-options',
      `${candidate}^{commit}`,
    ]);
    if (commit) return commit;
  }
  throw ref === null
    ? new FixbookError('no-commits', `${name} has no commit to start from.`, { hint: 'Make a first commit.' })
    : new FixbookError('unknown-ref', `${name} has no branch, tag or commit "${ref}".`, { hint: 'Correct the "ref".' });
}
