const WITH_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
/** `git@host:path`, as scp writes it. */
const SCP_STYLE = /^([\w.-]+@)?[\w.-]{2,}:(?!:)/;

export function isUrl(repo: string): boolean {
  return WITH_SCHEME.test(repo) || SCP_STYLE.test(repo);
}

/** Over HTTP a user name may itself be a token. Over SSH it is needed, and only a password goes. */
export function withoutCredentials(url: string): string {
  return url.replace(/^(https?:\/\/)[^/]*@/i, '$1').replace(/^([^/]+\/\/[^/:@]*):[^/]*@/, '$1@');
}
