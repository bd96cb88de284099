import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Secrets } from '../../../engine/data/secrets.js';
import { glob } from '../../../engine/expressions/text-functions.js';
import { entryAt } from '../../../workspace/files/entry-at.js';
import { toText } from '../../../workspace/git/byte-path.js';
import { endOfOutput, type Git } from '../../../workspace/git/git-command.js';
import { locateProject } from '../../../workspace/git/locate-project.js';
import { withoutHooks } from '../../../workspace/git/private-tree/repository.js';
import type { WorkspacePolicy } from '../schemas.js';
import { type CarriedFiles, filesMatching } from './carried-files.js';
import { indexOf, submodulesAmong } from './furnish.js';

/** A checkout that one item has to itself. */
export interface Workspace {
  readonly git: Git;
  readonly top: string;
  readonly folder: string;
  readonly base: string;
  readonly carried: CarriedFiles;
  readonly policy: WorkspacePolicy;
}

export interface Committed {
  /** Null when nothing differs from the base. */
  readonly commit: string | null;
  readonly refusal: string | null;
  readonly left_out: string[];
  /** Results that git ignores, as base64 by path. */
  readonly ignored: Readonly<Record<string, string>>;
}

export const NOTHING_COMMITTED: Committed = { commit: null, refusal: null, left_out: [], ignored: {} };

const STATUS = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];

/** Commits what a run left uncommitted. Doing it again changes nothing, and gives the same answer. */
export async function commitResult(workspace: Workspace, message: string): Promise<Committed> {
  const { top, base, carried, policy } = workspace;
  const git = workspace.git.withEnvironment({ GIT_LITERAL_PATHSPECS: '1' });
  const gitDirectory = locateProject(top).gitDirectory ?? top;
  // No one else works here, so a lock can only be a killed run's.
  rmSync(join(gitDirectory, 'index.lock'), { force: true });
  const status = (await workIn(git, policy)).filter((line) => !carried.isUntouched(top, pathOf(line)));
  const changed = status.filter((line) => !isNestedRepository(line));
  const unstaged = changed.filter((line) => line[1] !== ' ').map((line) => line.slice(3));
  await git.feed(['add', '--all', '--pathspec-from-file=-', '--pathspec-file-nul'], unstaged);

  // It is on disk before the commit that overrides it, or a resumed batch would land that commit.
  const refusalFile = join(gitDirectory, 'fixbook-refusal');
  if (changed.length > 0) {
    const text = new Secrets().hide(message);
    const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
    rmSync(refusalFile, { force: true });
    const result = await workspace.git.attempt(commit, { stdin: text });
    if (!result.ok) {
      writeFileSync(refusalFile, endOfOutput(result) || 'A hook failed, and printed nothing.');
      await withoutHooks(git).run([...commit, '--no-gpg-sign'], text);
    }
  }
  const [head = '', tree, baseTree] = (await git.text(['rev-parse', 'HEAD', 'HEAD^{tree}', `${base}^{tree}`])).split(
    '\n',
  );
  return {
    commit: tree === baseTree ? null : head,
    refusal: existsSync(refusalFile) ? readFileSync(refusalFile, 'utf8') : null,
    left_out: [...status.filter(isNestedRepository).map(pathOf), ...(await workInSubmodules(git, top, policy))],
    ignored: await ignoredResults(workspace),
  };
}

const pathOf = (line: string): string => toText(line.slice(3));
const isNestedRepository = (line: string): boolean => line.endsWith('/');

/** Lines of `git status`, less those for new installs and caches. */
async function workIn(git: Git, policy: WorkspacePolicy): Promise<string[]> {
  return (await git.list(STATUS)).filter((line) => !(line.startsWith('??') && glob(pathOf(line), policy.never_commit)));
}

async function workInSubmodules(git: Git, top: string, policy: WorkspacePolicy): Promise<string[]> {
  if (!existsSync(join(top, '.gitmodules'))) return [];
  const paths: string[] = [];
  for (const { path } of submodulesAmong(await indexOf(git), top)) {
    const folder = join(top, path);
    const own = (await workIn(git.in(folder), policy)).map(pathOf);
    for (const inner of [...own, ...(await workInSubmodules(git.in(folder), folder, policy))])
      paths.push(join(path, inner));
  }
  return paths;
}

async function ignoredResults({ git, top, folder, carried, policy }: Workspace): Promise<Committed['ignored']> {
  const matching = await filesMatching(top, folder, [...policy.keep_ignored, ...policy.copy]);
  const tracked = new Set(matching.length > 0 ? (await git.list(['ls-files', '-z'])).map(toText) : []);
  const kept = matching.filter(
    (path) => !tracked.has(path) && entryAt(join(top, path))?.isFile() && !carried.isUntouched(top, path),
  );
  return Object.fromEntries(kept.map((path) => [path, readFileSync(join(top, path), 'base64')]));
}
