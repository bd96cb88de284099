import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ExecResult } from '../../../engine/actions/exec.js';
import { formatDuration, toMilliseconds } from '../../../engine/data/duration.js';
import { endOfOutput, type Git } from '../git-command.js';
import type { Repository } from '../work-tree.js';

export interface HookOptions {
  readonly no_verify: boolean;
  /** How long each hook may take, as a playbook writes it. */
  readonly timeout: string | number;
}

/** Runs one of the repository's hooks, if it has it. Returns the result only when the hook fails. */
export async function failureOfHook(
  git: Git,
  top: string,
  timeoutMs: number,
  name: string,
  ...args: string[]
): Promise<ExecResult | null> {
  const result = await git.attempt(['hook', 'run', '--ignore-missing', name, '--', ...args], { timeoutMs });
  if (result.ok) return null;
  const [major = 0, minor = 0] = (await git.text(['version'])).match(/\d+/g)?.map(Number) ?? [];
  if (major > 2 || minor >= 36) return result;

  // Before 2.36 there is no `git hook`.
  const [file] = await filesOfHooks(git, top, [name]);
  if (!file) return null;
  const direct = await git.program([file, ...args], { timeoutMs });
  return direct.ok ? null : direct;
}

async function filesOfHooks(git: Git, top: string, names: readonly string[]): Promise<string[]> {
  const folder = resolve(top, await git.text(['rev-parse', '--git-path', 'hooks']));
  return names.map((name) => resolve(folder, name)).filter((file) => existsSync(file) && statSync(file).mode & 0o111);
}

/** Whether `runHooks` has any to run. */
export async function hasHooks({ git, top }: Repository, { no_verify: noVerify }: HookOptions): Promise<boolean> {
  const names = ['prepare-commit-msg', ...(noVerify ? [] : ['pre-commit', 'commit-msg'])];
  return (await filesOfHooks(git, top, names)).length > 0;
}

/** Gives the words of the first hook that fails. As in git, `no_verify` does not skip prepare-commit-msg. */
export async function runHooks(
  git: Git,
  { top }: Repository,
  messageFile: string,
  { no_verify: noVerify, timeout }: HookOptions,
): Promise<string | null> {
  const timeoutMs = toMilliseconds(timeout);
  const failure =
    (noVerify ? null : await failureOfHook(git, top, timeoutMs, 'pre-commit')) ??
    (await failureOfHook(git, top, timeoutMs, 'prepare-commit-msg', messageFile, 'message')) ??
    (noVerify ? null : await failureOfHook(git, top, timeoutMs, 'commit-msg', messageFile));
  if (failure?.timedOut) return `A commit hook took more than ${formatDuration(timeoutMs)}.`;
  return failure && (endOfOutput(failure) || 'A commit hook failed without a word.');
}
