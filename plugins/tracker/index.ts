import { definePlugin } from '../../sdk/index.js';
import { claim, close, comment, create, describe, find } from './actions.js';
import { trackerSettings } from './settings.js';

export { trackerSettings };

export const trackerPlugin = definePlugin({
  name: 'tracker',
  description: "Files and updates issues in the project's tracker.",
  actions: { create, claim, comment, close, find, describe },
  settings: [trackerSettings],
  async around({ spends, elsewhere }, context, act) {
    if (!spends?.includes('agent_calls') || elsewhere) return act();
    return (await import('./local/safekeeping.js')).keepingIssues(context, act);
  },
  async requireResumable(steps, context) {
    if (steps.length > 0) await (await import('./same-tracker.js')).requireSameTracker(steps, context);
  },
  undo: async ({ steps }, context) => (await import('./undo.js')).undoTracking(steps, context),
});
