import { type ActionContext, FixbookError, isMap, type PastStep } from '../../sdk/index.js';
import { openBackend } from './open-backend.js';

/** A run holds its issues by their ids, which in another tracker or repository are those of other issues. */
export async function requireSameTracker(steps: readonly PastStep[], context: ActionContext): Promise<void> {
  const wentThere = ({ action, result }: PastStep): boolean =>
    action !== 'create' || (isMap(result) && result.tracker !== 'local');
  const used = steps.findLast((step) => typeof step.remembered === 'string' && wentThere(step))?.remembered;
  if (typeof used !== 'string') return;
  const { address = 'local' } = await openBackend(context);
  if (address.toLowerCase() === used.toLowerCase()) return;
  const { runId } = context;
  throw new FixbookError(
    'changed-tracker',
    `Run ${runId} has issues in "${used}", and the tracker is now "${address}".`,
    {
      hint: `Set tracker.use and tracker.repository as they were, and resume it. Or start a new run, after \`fixbook undo ${runId}\` if its edits should go.`,
    },
  );
}
