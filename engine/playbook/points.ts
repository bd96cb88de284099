import { calleeOf, type Playbook, type State, withCallees } from './playbook.js';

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

export function pointsAt(playbook: string, { name: state, rules, work }: State): Point[] {
  return [
    { playbook, state },
    ...rules.map(({ name }) => ({ playbook, state, rule: name })),
    ...(work.kind === 'do' ? [{ playbook, state, action: work.action.name }] : []),
  ];
}

export const pointsOf = ({ name, states }: Playbook): Point[] =>
  [...states.values()].flatMap((state) => pointsAt(name, state));

const namesKnown = new WeakMap<Playbook, ReadonlySet<string>>();

/** The names by which a caller refers to a playbook's own points. */
function namesForCallers(playbook: Playbook): ReadonlySet<string> {
  const names = namesKnown.get(playbook) ?? new Set(pointsOf(playbook).flatMap((point) => namesOf(point, false)));
  namesKnown.set(playbook, names);
  return names;
}

/** Whether a caller can mean, by this name, something in a playbook or in one that it calls. */
export function isWithin(playbook: Playbook, name: string): boolean {
  return withCallees(playbook).some((one) => namesForCallers(one).has(name));
}

/** Whether a state's work passes this: its action, or something in the playbook that it calls. */
export function isInside(playbook: Playbook, state: State, name: string): boolean {
  if (state.work.kind === 'do')
    return namesOf({ playbook: playbook.name, state: state.name, action: state.work.action.name }, true).includes(name);
  const callee = calleeOf(playbook, state);
  return callee !== undefined && isWithin(callee, name);
}
