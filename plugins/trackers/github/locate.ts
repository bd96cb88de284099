import { FixbookError, wording } from '../../../sdk/index.js';
import { tokenOf } from './client.js';
import { API_PATTERN, apiOf, REPOSITORY_PATTERN, repositoryIn } from './repository.js';

const isName = (text: string): boolean => new RegExp(REPOSITORY_PATTERN).test(text);

/** The API that the token is for. A workflow's token belongs to the workflow's GitHub, whatever a config says. */
export function apiForToken(configured: string | undefined): string {
  const ofWorkflow = process.env.GITHUB_API_URL?.trim();
  const api = apiOf(configured);
  for (const url of [api, ofWorkflow || api]) {
    if (new RegExp(API_PATTERN).test(url) && URL.canParse(url)) continue;
    throw new FixbookError('bad-api', `${wording.preview(url)} is not the URL of GitHub's API.`, {
      hint: 'Correct GITHUB_API_URL or tracker.base_url. For GitHub Enterprise it is https://HOST/api/v3.',
    });
  }
  if (ofWorkflow && new URL(ofWorkflow).origin !== new URL(api).origin) {
    throw new FixbookError('other-host', `The token is not sent to ${api}, since GITHUB_API_URL is ${ofWorkflow}.`, {
      hint: 'Correct tracker.base_url. If the token is for that host, unset GITHUB_API_URL for this command.',
    });
  }
  if (tokenOf()) return api;
  throw new FixbookError('no-token', 'There is no token for GitHub: neither GH_TOKEN nor GITHUB_TOKEN is set.', {
    hint: 'Set GH_TOKEN to one that may write pull requests, such as that of `gh auth token`. In a workflow, pass `github.token`.',
  });
}

/** The config's comes last, since a project may file its issues in another repository than its code. */
export function repositoryFor(
  { named, remotes }: { named: string | undefined; remotes: readonly string[] },
  configured: string | undefined,
  api: string,
): string {
  const candidates =
    named === undefined
      ? [...remotes.map((url) => repositoryIn(url, api)), process.env.GITHUB_REPOSITORY, configured]
      : [named, repositoryIn(named, api)];
  const repository = candidates.find((one) => one && isName(one));
  if (repository) return repository;
  const elsewhere = 'For GitHub Enterprise, set tracker.base_url or GITHUB_API_URL to https://HOST/api/v3.';
  throw named === undefined
    ? new FixbookError('no-repository', `No remote here names a repository of ${api}.`, {
        hint: `Name one as owner/name, in GITHUB_REPOSITORY or tracker.repository. ${elsewhere}`,
      })
    : new FixbookError('no-repository', `${wording.preview(named, 200)} is not a repository of ${api}.`, {
        hint: `Give its URL there, or owner/name. ${elsewhere}`,
      });
}
