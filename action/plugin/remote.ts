// Git, and the workflow's own repository on GitHub.
import type { Exec } from '../../sdk/index.js';
import { Git } from '../../workspace/git/git-command.js';
import { variable } from './runner.js';

/** Never the checkout's `origin`, nor anything that an artifact says. */
export function remoteUrl(): string {
  return `${variable('GITHUB_SERVER_URL')}/${variable('GITHUB_REPOSITORY')}`;
}

/** It runs no hook, and a filter that it starts finds no token. */
export function gitIn(exec: Exec, folder: string): Git {
  return Git.forUser(exec, folder)
    .withConfig('core.hooksPath=/dev/null', 'credential.helper=', 'submodule.recurse=false')
    .withEnvironment({ GH_TOKEN: undefined, GITHUB_TOKEN: undefined });
}

/** The token is in the environment of these commands alone: in no file, and in no list of processes. */
export function withToken(git: Git): Git {
  const token = process.env.GH_TOKEN;
  if (!token) return git;
  const index = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  return git.withEnvironment({
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: `http.${remoteUrl()}.extraHeader`,
    [`GIT_CONFIG_VALUE_${index}`]: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
  });
}

export async function fetchCommits(git: Git, commits: readonly string[], ...flags: string[]): Promise<void> {
  const plainly = ['--quiet', '--no-tags', '--no-recurse-submodules'];
  await withToken(git).run(['fetch', ...plainly, ...flags, '--end-of-options', remoteUrl(), ...commits]);
}

export async function tipOf(git: Git, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  const lines = (await withToken(git).text(['ls-remote', remoteUrl(), ref])).split('\n');
  return lines.map((line) => line.split('\t')).find(([, name]) => name === ref)?.[0] ?? null;
}
