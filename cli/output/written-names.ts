import type { Step } from '../../engine/machine/world.js';
import { writtenName } from '../../engine/playbook/made-up-names.js';

/** As the run's own playbook would name it. */
export function writtenNameOf({ key, playbook, state }: Step): string {
  return `${key.includes('/') ? `${playbook}/` : ''}${writtenName(state)}`;
}
