import { type ActionContext, FixbookError, isMap, type PastStep, textAt } from '../../sdk/index.js';
import { stepOf } from './actions.js';
import { putBackIssues } from './local/safekeeping.js';
import { openBackend } from './open-backend.js';
import { trackerSettings } from './settings.js';

/**
 * Closes the issues that a run filed in order to work on them. Those that it only filed, such as blockers, still
 * describe the code, and one that it took over is the earlier run's.
 */
export async function undoTracking(steps: readonly PastStep[], context: ActionContext): Promise<void> {
  putBackIssues(context);
  const idsOf = (name: string, which = steps): string[] =>
    which.flatMap(({ action, input }) => (action === name ? textAt(input, 'id') : []));
  const claimed = idsOf('claim');
  const closed = idsOf(
    'close',
    steps.filter(({ result }) => result !== undefined),
  );
  for (const { action, result, remembered } of steps) {
    if (action !== 'create' || !isMap(result) || !result.created) continue;
    const id = String(result.id);
    if (!claimed.includes(id) || closed.includes(id)) continue;
    // In another tracker, the id means another issue.
    if (result.tracker !== 'local' && !(await isStillUsed(result.tracker, remembered, context))) {
      context.notify(`Its issue stays open, since the config now names another tracker: ${result.location}`);
    } else if (await close(id, context)) context.notify(`Closed its issue ${id}.`);
  }
}

async function isStillUsed(name: unknown, address: unknown, context: ActionContext): Promise<boolean> {
  if (name !== context.settings(trackerSettings).use) return false;
  return typeof address !== 'string' || address === (await openBackend(context)).address;
}

async function close(id: string, context: ActionContext): Promise<boolean> {
  try {
    await (await openBackend(context)).close(id, `Run ${context.runId} was undone.`, stepOf(context));
    return true;
  } catch (error) {
    if (error instanceof FixbookError && error.code === 'unknown-issue') return false;
    throw error;
  }
}
