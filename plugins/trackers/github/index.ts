import { defineTracker } from '../../../sdk/index.js';
import { PUBLIC_GITHUB, REPOSITORY_PATTERN } from './repository.js';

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
      pattern: '^https?://[^\\s/@]+(/\\S*)?$',
      default: PUBLIC_GITHUB,
      description: 'For `github`: its API. The token, from GH_TOKEN or GITHUB_TOKEN, goes to this host only.',
    },
  },
  connect: async (context, settings) => (await import('./github-service.js')).GitHubService.open(context, settings),
});
