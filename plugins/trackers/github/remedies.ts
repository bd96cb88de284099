import { FixbookError, type Setback } from '../../../sdk/index.js';

/** GitHub tells these apart only in words. The first that matches decides. */
const REMEDIES: readonly (readonly [said: RegExp, code: string, hint: string])[] = [
  [/^HTTP 401/, 'bad-token', 'The token in GH_TOKEN or GITHUB_TOKEN is wrong or has expired. Set a new one.'],
  [
    /not permitted to create/i,
    'not-permitted',
    'Turn on "Allow GitHub Actions to create and approve pull requests" in Settings > Actions > General, of the ' +
      "repository and its organisation. Or use an app's or a person's token.",
  ],
  [/^HTTP 403.*\blocked/i, 'locked', 'Unlock the conversation.'],
  [/^HTTP 403.*archived/i, 'archived', 'Unarchive the repository.'],
  [
    /^HTTP 403|must be a collaborator|not all refs are readable/i,
    'read-only-token',
    'The token must read contents and write pull requests. In a workflow, add `pull-requests: write` and ' +
      "`contents: read` to the job's `permissions`. For a pull request from a fork, the token only reads whatever they say.",
  ],
  [/^HTTP 404/, 'no-repository', "Check the repository's name, and that the token may see it and write to it."],
  [/No commits between/i, 'no-commits', 'The base has all of the branch already. Commit something and push it first.'],
  [/no history in common/i, 'bad-base', 'Name the branch that this one was made from as the base.'],
  [/"field":"base"/, 'bad-base', 'The base must be a branch on GitHub. Push it, or name another.'],
  [/Draft pull requests are not supported/i, 'no-drafts', 'Open it without `draft`.'],
  [/asks for a wait/, 'rate-limited', 'Try again after that, or raise tracker.max_wait.'],
  [/^HTTP 4/, 'refused', 'Mend what it names, and try again.'],
];

export function explain({ message }: Setback, repository: string): FixbookError {
  const [, code, hint] = REMEDIES.find(([said]) => said.test(message)) ?? [];
  const cause = (/"message":"([^"]+)"/.exec(message)?.[1] ?? message).replace(/\.?( - https?:\S*)?$/, '');
  return code
    ? new FixbookError(code, `GitHub refused a request for ${repository}: ${cause}.`, { hint })
    : new FixbookError('unreachable', `GitHub could not be used for ${repository}: ${cause}.`, {
        hint: 'Check the network, and tracker.base_url or GITHUB_API_URL. Trying again repeats nothing that did arrive.',
      });
}
