import type { ActionContext } from '../../sdk/index.js';
import type { Backend } from './backend.js';
import { trackerSettings } from './settings.js';

/** Loads the backend that the config names. */
export async function openBackend(step: ActionContext): Promise<Backend> {
  const context = step.at(step.git.origin);
  const settings = context.settings(trackerSettings);
  if (settings.use === 'local') return new (await import('./local/local-backend.js')).LocalBackend(context);
  const service =
    settings.use === 'beads'
      ? new (await import('./beads/beads-service.js')).BeadsService(context, settings)
      : await (await import('./github/github-service.js')).GitHubService.open(context, settings);
  return new (await import('./remote/fallback-backend.js')).FallbackBackend(service, context, settings);
}
