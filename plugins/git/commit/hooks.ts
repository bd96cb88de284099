import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ExecResult } from '../../../engine/process/exec.js';
import type { Git } from '../git-command.js';
import type { Repository } from '../work-tree.js';

/** Runs one of the repository's hooks, if it has it. Returns the result only when the hook fails. */
export async function failureOfHook(
  git: Git,
  top: string,
  name: string,
  ...args: string[]
): Promise<ExecResult | null> {
  const result = await git.attempt(['hook', 'run', '--ignore-missing', name, '--', ...args]);
  if (result.ok) return null;
  const [major = 0, minor = 0] = (await git.text(['version'])).match(/\d+/g)?.map(Number) ?? [];
  if (major > 2 || minor >= 36) return result;

  // Before 2.36 there is no `git hook`.
  const file = resolve(top, await git.text(['rev-parse', '--git-path', `hooks/${name}`]));
  if (!((statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o111)) return null;
  const direct = await git.program([file, ...args]);
  return direct.ok ? null : direct;
}

/** Returns the result of the first hook that fails. As in git, `noVerify` does not skip prepare-commit-msg. */
export async function runHooks(
  git: Git,
  { top }: Repository,
  messageFile: string,
  noVerify: boolean,
): Promise<ExecResult | null> {
  return (
    (noVerify ? null : await failureOfHook(git, top, 'pre-commit')) ??
    (await failureOfHook(git, top, 'prepare-commit-msg', messageFile, 'message')) ??
    (noVerify ? null : await failureOfHook(git, top, 'commit-msg', messageFile))
  );
}
