import type { ActionContext } from '../../engine/actions/action-context.js';
import { type Backend, trackerSettings } from './backend.js';

const BACKENDS = {
  local: async (context: ActionContext) => new (await import('./local/local-backend.js')).LocalBackend(context),
};

/** Loads the backend that the config names. */
export function openBackend(context: ActionContext): Promise<Backend> {
  return BACKENDS[context.settings(trackerSettings).use](context);
}
