import { definePlugin } from '../../../sdk/index.js';
import { awaitToken, comment, find, open, threads } from './actions.js';

export const pullRequestPlugin = definePlugin({
  name: 'pull_request',
  description:
    'Opens pull requests on GitHub comments on them and reads their reviews, whichever tracker has the issues.',
  actions: { find, open, comment, threads, await_token: awaitToken },
  undo: async ({ steps }, context) => (await import('./undo.js')).tellWhatStays(steps, context),
});
