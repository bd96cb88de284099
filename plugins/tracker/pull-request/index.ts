import { definePlugin } from '../../../sdk/index.js';
import { awaitToken, comment, find, open } from './actions.js';

export const pullRequestPlugin = definePlugin({
  name: 'pull_request',
  description: 'Opens pull requests on GitHub and comments on them, whichever tracker has the issues.',
  actions: { find, open, comment, await_token: awaitToken },
  undo: async ({ steps }, context) => (await import('./undo.js')).tellWhatStays(steps, context),
});
