import { defineTracker } from '../../../sdk/index.js';
import { API_PATTERN, PUBLIC_GITHUB, REPOSITORY_PATTERN } from './repository.js';

export const github = defineTracker({
  name: 'github',
  settings: {
    repository: {
      type: 'string',
      pattern: REPOSITORY_PATTERN,
      description: 'For `github`: owner/name. The default is that of the `origin` remote.',
    },
    base_url: {
      type: 'string',
      pattern: API_PATTERN,
      description: `For \`github\` and for pull requests: the API. The default is GITHUB_API_URL, or else ${PUBLIC_GITHUB}. The token, from GH_TOKEN or GITHUB_TOKEN, goes to this host only.`,
    },
  },
  connect: async (context, settings) => (await import('./github-service.js')).GitHubService.open(context, settings),
  pullRequests: async (...given) => (await import('./pull-requests.js')).GitHubPullRequests.open(...given),
});
