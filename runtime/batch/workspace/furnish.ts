// Makes a fresh checkout fit to run a playbook in.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toMilliseconds } from '../../../engine/data/duration.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { inShell } from '../../../host/shell.js';
import { toText } from '../../../workspace/git/byte-path.js';
import { endOfOutput, type Git, splitRecord } from '../../../workspace/git/git-command.js';
import { linkDependencies } from '../../../workspace/git/private-tree/link-dependencies.js';
import { checkOutPrivately, withoutHooks } from '../../../workspace/git/private-tree/repository.js';
import type { WorkspacePolicy } from '../schemas.js';

const SUBMODULE_MODE = '160000';

type IndexEntry = ReturnType<typeof splitRecord>;

export async function indexOf(git: Git): Promise<IndexEntry[]> {
  return (await git.list(['ls-files', '-z', '--stage'])).map(splitRecord);
}

/** Those that are checked out under `top`. `git submodule` would fail on one that .gitmodules does not list. */
export function submodulesAmong(entries: readonly IndexEntry[], top: string): { path: string; commit: string }[] {
  return entries
    .flatMap(([[mode, commit = ''], path]) => (mode === SUBMODULE_MODE ? { path: toText(path), commit } : []))
    .filter(({ path }) => existsSync(join(top, path, '.git')));
}

/** Gives the checkout at `top` the submodules and the installed dependencies of the one at `source`. */
export async function borrowFrom(
  source: string,
  git: Git,
  top: string,
  folder: string,
  policy: WorkspacePolicy,
): Promise<void> {
  const entries = await indexOf(git.in(top));
  for (const { path, commit } of submodulesAmong(entries, source)) {
    const [theirs, ours] = [join(source, path), join(top, path)];
    await checkOutPrivately(git, theirs, ours, commit);
    await borrowFrom(theirs, git, ours, '.', policy);
  }
  const files = entries.map(([, path]) => toText(path));
  if (policy.link_dependencies) linkDependencies(source, top, folder, files);
}

/** Installs a clone's submodules and dependencies, by each lock file that it has. */
export async function install(git: Git, top: string, folder: string, policy: WorkspacePolicy): Promise<void> {
  if (existsSync(join(top, '.gitmodules')))
    await withoutHooks(git).run(['submodule', 'update', '--quiet', '--init', '--recursive']);
  for (const [lockFile, command] of Object.entries(policy.install)) {
    const home = [join(top, folder), top].find((one) => existsSync(join(one, lockFile)));
    if (home && command) await runCommand(git.in(home), command, `install["${lockFile}"]`, policy);
  }
}

export async function prepare(git: Git, root: string, policy: WorkspacePolicy): Promise<void> {
  if (policy.prepare) await runCommand(git.in(root), policy.prepare, 'prepare', policy);
}

async function runCommand(git: Git, command: string, key: string, { timeout }: WorkspacePolicy): Promise<void> {
  const result = await git.program(inShell(command), { timeoutMs: toMilliseconds(timeout) });
  if (result.ok) return;
  const message = `\`${command}\` ${result.timedOut ? 'timed out' : 'failed'}:\n${endOfOutput(result)}`;
  throw new FixbookError('setup-failed', message, {
    hint: `Mend that, or change ${result.timedOut ? 'timeout' : key} in the policy of fanout.`,
  });
}
