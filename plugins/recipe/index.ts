import { definePlugin } from '../../sdk/index.js';
import { blame, rewrite } from './apply-actions.js';
import { derive, group, verify } from './learn-actions.js';
import { libraryActions } from './library/actions.js';

export const recipePlugin = definePlugin({
  name: 'recipe',
  description: 'Learns, keeps and applies recipes, which repeat one fix at every diagnostic of its kind.',
  actions: { ...libraryActions, rewrite, blame, group, derive, verify },
});
