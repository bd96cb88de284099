export const PUBLIC_GITHUB = 'https://api.github.com';
export const REPOSITORY_PATTERN = '^\\w[\\w.-]*/(?!\\.\\.?$)[\\w.-]+$';
const REMOTE = /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([^/:]+)(?::\d+(?=\/))?[:/]\/?(.+?)(?:\.git)?\/?$/i;

/** The owner/name in a remote's URL. On github.com, the same name as on another host may be a stranger's repository. */
export function repositoryIn(remoteUrl: string, baseUrl: string): string | null {
  const [, host = '', repository = ''] = REMOTE.exec(remoteUrl.trim()) ?? [];
  if (baseUrl === PUBLIC_GITHUB && !/^(ssh\.|www\.)?github\.com$/i.test(host)) return null;
  return /^\w/.test(host) && new RegExp(REPOSITORY_PATTERN).test(repository) ? repository : null;
}
