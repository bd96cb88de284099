export const PUBLIC_GITHUB = 'https://api.github.com';
export const REPOSITORY_PATTERN = '^\\w[\\w.-]*/(?!\\.\\.?$)[\\w.-]+$';
export const API_PATTERN = '^https?://[^\\s/@]+(/\\S*)?$';
const REMOTE = /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?([^/:]+)(?::\d+(?=\/))?[:/]\/?(.+?)(?:\.git)?\/?$/i;

/** The config's API, or else that of the GitHub whose workflow this is. */
export function apiOf(configured: string | undefined): string {
  return (configured ?? (process.env.GITHUB_API_URL?.trim() || PUBLIC_GITHUB)).replace(/\/+$/, '');
}

/** The owner/name in a remote's URL. On github.com, the same name as on another host may be a stranger's repository. */
export function repositoryIn(remoteUrl: string, baseUrl: string): string | null {
  const [, host = '', repository = ''] = REMOTE.exec(remoteUrl.trim()) ?? [];
  if (baseUrl === PUBLIC_GITHUB && !/^(ssh\.|www\.)?github\.com$/i.test(host)) return null;
  return /^\w/.test(host) && new RegExp(REPOSITORY_PATTERN).test(repository) ? repository : null;
}
