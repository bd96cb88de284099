// A step with no name, an `if` and an inline `on_error` are states too, so they have names that nobody wrote, such as
// `verify:2:if`. Only a journal shows those. People get these words for them.

export function isMadeUp(name: string): boolean {
  return name.includes(':');
}

/** As a label: `verify:2:if` is "verify, step 2, if". */
export function writtenName(name: string): string {
  if (!isMadeUp(name)) return name;
  return name
    .replace(/^([^:]+):failure$/, 'phase $1, on_error')
    .replace(/:entry:.*/, ', entered midway')
    .replace(/:([^:]+):after:(\d+)/g, (whole, rule, step) =>
      /^\d+$/.test(rule) ? whole : `, step ${step} after ${rule}`,
    )
    .replace(/:(before|after):(\d+)/g, ', step $2 $1 it')
    .replace(/:(\d+)/g, ', step $1')
    .replace(/:error$/, ', on_error')
    .replace(/:if$/, ', if');
}

/** `verify.passed`, `lint (skipped)` or `verify, step 2 (passed)`. A failure has no rule. */
export function nameOfRule(state: string, rule = 'on_error'): string {
  const name = writtenName(state.replace(/:if$/, ''));
  if (state.endsWith(':if')) return `${name} (${rule === 'holds' ? 'taken' : rule})`;
  return name === state ? `${name}.${rule}` : `${name} (${rule})`;
}

/** As one step of a path, where the rule `default` goes without saying. */
export function nameOfMove(state: string, rule: string): string {
  return rule === 'default' ? writtenName(state) : nameOfRule(state, rule);
}

/** In a sentence: `verify:2:if` is "the `if` of step 2 of verify", and `verify:passed:after:1` "step 1 after verify.passed". */
export function placeOf(name: string): string {
  const [, entered, midway = ''] = /^([^:]+):entry:(.*)$/.exec(name) ?? [];
  if (entered !== undefined) return `the way into ${entered} at ${placeOf(midway)}`;
  const [, point, side, step] = /^(.*):(before|after):(\d+)$/.exec(name) ?? [];
  if (point !== undefined) return `step ${step} ${side} ${point.replace(':', '.')}`;
  const [, owner, part = ''] = /^(.*):(.*)$/.exec(name) ?? [];
  if (owner === undefined) return name;
  const words = /^\d+$/.test(part) ? `step ${part}` : part === 'if' ? 'the `if`' : 'the `on_error`';
  return `${words} of ${placeOf(owner)}`;
}

/** `the state "verify"`, or `step 2 of verify`. */
export function theState(name: string): string {
  return isMadeUp(name) ? placeOf(name) : `the state "${name}"`;
}
