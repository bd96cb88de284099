import { runAction } from '../../runtime/testing/index.js';

/** Runs one action of a plugin in `options.root`, and returns its result. A failure or a pause is thrown. */
export const act = (plugin, name, input, options) => runAction(plugin.actions[name], input, options);
