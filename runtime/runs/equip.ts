import type { ActionContext, StepContext } from '../../engine/actions/action-context.js';
import { servicesFor } from '../../sdk/context/services.js';
import type { Provisions } from '../../sdk/provisions.js';

/** Adds to the engine's context what the engine knows nothing of. */
export function equip(step: StepContext, provided: Provisions): ActionContext {
  const survey = async () => (await import('../../plugins/check/survey.js')).surveyOf(context);
  const context: ActionContext = { ...step, ...servicesFor(step, (other) => equip(other, provided)), provided, survey };
  return context;
}
