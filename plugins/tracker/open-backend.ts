import { type ActionContext, type JsonMap, toMilliseconds } from '../../sdk/index.js';
import type { Backend } from './backend.js';
import { trackerSettings } from './settings.js';

/** Loads the backend that the config names. */
export async function openBackend(step: ActionContext): Promise<Backend> {
  const context = step.at(step.git.origin);
  const settings = context.settings(trackerSettings);
  const tracker = context.provided.trackers.find(({ name }) => name === settings.use && name !== 'local');
  if (!tracker) return new (await import('./local/local-backend.js')).LocalBackend(context);
  const service = await tracker.connect(context, {
    ...(settings as JsonMap),
    timeoutMs: toMilliseconds(settings.timeout),
  });
  return new (await import('./remote/fallback-backend.js')).FallbackBackend(service, context, settings);
}
