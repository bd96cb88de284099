import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Secrets } from '../../../engine/data/secrets.js';
import { glob } from '../../../engine/expressions/text-functions.js';
import { entryAt } from '../../../plugins/file/path-guard.js';
import { toText } from '../../../plugins/git/byte-path.js';
import { endOfOutput, type Git } from '../../../plugins/git/git-command.js';
import { locateProject } from '../../../plugins/git/locate-project.js';
import type { WorkspacePolicy } from '../schemas.js';
import { type CarriedFiles, filesMatching } from './carried-files.js';
import { withoutHooks } from './furnish.js';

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
  /** Results that git ignores, as base64 by path. */
  readonly ignored: Readonly<Record<string, string>>;
}

/** Commits what a run left uncommitted. Doing it again changes nothing. */
export async function commitResult(workspace: Workspace, message: string): Promise<Committed> {
  const { top, base, carried, policy } = workspace;
  const git = workspace.git.withEnvironment({ GIT_LITERAL_PATHSPECS: '1' });
  // No one else works here, so a lock can only be a killed run's.
  rmSync(join(locateProject(top).gitDirectory ?? top, 'index.lock'), { force: true });
  const status = await git.list([
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=dirty',
  ]);
  const changed = status.filter((line) => {
    const path = toText(line.slice(3));
    return !(line.startsWith('??') && glob(path, policy.never_commit)) && !carried.isUntouched(top, path);
  });
  const unstaged = changed.filter((line) => line[1] !== ' ').map((line) => line.slice(3));
  await git.feed(['add', '--all', '--pathspec-from-file=-', '--pathspec-file-nul'], unstaged);

  let refusal: string | null = null;
  if (changed.length > 0) {
    const text = new Secrets().hide(message);
    const commit = ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'];
    const result = await workspace.git.attempt(commit, { stdin: text });
    if (!result.ok) {
      refusal = endOfOutput(result) || 'A hook failed, and printed nothing.';
      await withoutHooks(git).run([...commit, '--no-gpg-sign'], text);
    }
  }
  const [head = '', tree, baseTree] = (await git.text(['rev-parse', 'HEAD', 'HEAD^{tree}', `${base}^{tree}`])).split(
    '\n',
  );
  return { commit: tree === baseTree ? null : head, refusal, ignored: await ignoredResults(workspace) };
}

async function ignoredResults({ git, top, folder, carried, policy }: Workspace): Promise<Committed['ignored']> {
  const matching = await filesMatching(top, folder, policy.keep_ignored);
  const tracked = new Set(matching.length > 0 ? (await git.list(['ls-files', '-z'])).map(toText) : []);
  const kept = matching.filter(
    (path) => !tracked.has(path) && entryAt(join(top, path))?.isFile() && !carried.isUntouched(top, path),
  );
  return Object.fromEntries(kept.map((path) => [path, readFileSync(join(top, path), 'base64')]));
}
