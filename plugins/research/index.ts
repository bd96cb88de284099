import { definePlugin } from '../../sdk/index.js';
import { search } from './search-action.js';
import { researchSettings } from './settings.js';

export const researchPlugin = definePlugin({
  name: 'research',
  description: 'Looks errors up on the web, where the config allows it.',
  actions: { search },
  settings: [researchSettings],
});
