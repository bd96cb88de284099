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

export function pointsOf({ name: playbook, states }: Playbook): Point[] {
  return [...states.values()].flatMap(({ name: state, rules, work }) => [
    { playbook, state },
    ...rules.map(({ name }) => ({ playbook, state, rule: name })),
    ...(work.kind === 'do' ? [{ playbook, state, action: work.action.name }] : []),
  ]);
}

/** The names of what a state's work passes: its action, or everything in the playbook that it calls. */
export function namesInside(playbook: Playbook, state: State): string[] {
  if (state.work.kind === 'do')
    return namesOf({ playbook: playbook.name, state: state.name, action: state.work.action.name }, true);
  const callee = calleeOf(playbook, state);
  return (callee ? withCallees(callee) : []).flatMap(pointsOf).flatMap((point) => namesOf(point, false));
}
