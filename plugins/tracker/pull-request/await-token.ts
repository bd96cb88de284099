import { type ActionContext, FixbookError, Pause } from '../../../sdk/index.js';
import { withHost } from './host.js';

/** It sends nothing. Whatever else is wrong is told by the action that it stops. */
export async function awaitToken(context: ActionContext): Promise<object> {
  try {
    await withHost({}, context, async () => {});
  } catch (error) {
    if (!(error instanceof FixbookError)) throw error;
    if (error.code === 'no-token') {
      throw new Pause('no-token', `${error.message}\n${error.hint}\nThen run \`fixbook resume ${context.runId}\`.`);
    }
  }
  return {};
}
