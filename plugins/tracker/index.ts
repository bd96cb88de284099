import { definePlugin } from '../../engine/actions/define.js';
import { claim, close, comment, create, describe, find } from './actions.js';
import { trackerSettings } from './settings.js';

export { trackerSettings };

export const trackerPlugin = definePlugin({
  name: 'tracker',
  description: "Files and updates issues in the project's tracker.",
  actions: { create, claim, comment, close, find, describe },
  settings: [trackerSettings],
});
