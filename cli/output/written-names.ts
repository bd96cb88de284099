import type { Step } from '../../engine/machine/world.js';
import { isMadeUp } from '../../engine/playbook/playbook.js';

/** A name that the engine made up, in the author's terms: `verify:2:if` is "verify, step 2, if". */
export function writtenName(name: string): string {
  if (!isMadeUp(name)) return name;
  return name
    .replace(/^([^:]+):failure$/, 'phase $1, on_error')
    .replace(/:([^:]+):after:(\d+)/g, (whole, rule, step) =>
      /^\d+$/.test(rule) ? whole : `, step ${step} after ${rule}`,
    )
    .replace(/:(before|after):(\d+)/g, ', step $2 $1 it')
    .replace(/:(\d+)/g, ', step $1')
    .replace(/:error$/, ', on_error')
    .replace(/:if$/, ', if');
}

/** As the run's own playbook would name it. */
export function writtenNameOf({ key, playbook, state }: Step): string {
  return `${key.includes('/') ? `${playbook}/` : ''}${writtenName(state)}`;
}
