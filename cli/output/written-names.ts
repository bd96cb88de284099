import { type Step, stateNameOf } from '../../engine/machine/world.js';
import { writtenName } from '../../engine/playbook/made-up-names.js';

/** As the run's own playbook would name it. */
export function writtenNameOf(step: Step): string {
  return stateNameOf({ ...step, state: writtenName(step.state) });
}
