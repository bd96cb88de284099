/** Something that a run passes: entering a state, performing an action, or a rule firing. */
export interface Point {
  readonly playbook: string;
  readonly state: string;
  readonly action?: string;
  readonly rule?: string;
}

/**
 * The names by which a point can be referred to. Its own playbook names a state bare, and a caller as
 * `playbook/state`; an action has the same name everywhere.
 */
export function namesOf({ playbook, state, action, rule }: Point, isOwn: boolean): string[] {
  if (action) return [action, `${playbook}/${action}`];
  const name = rule ? `${state}.${rule}` : state;
  return isOwn ? [name, `${playbook}/${name}`] : [`${playbook}/${name}`];
}
