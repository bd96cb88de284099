import { branchesOf, calleesOf, type Job, jobsOf, type Playbook, type State, withCallees } from './playbook.js';

/** Something that a run passes: entering a state, performing an action, or a rule firing. */
export interface Point {
  readonly playbook: string;
  readonly state: string;
  readonly action?: string;
  /** Or a branch, which is named as a rule is. */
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

export function pointsAt(playbook: string, state: State): Point[] {
  const here = { playbook, state: state.name };
  return [
    here,
    ...[...state.rules, ...branchesOf(state)].map(({ name }) => ({ ...here, rule: name })),
    ...actionsAt(here, state),
  ];
}

function actionsAt(here: Point, job: Job): Point[] {
  return jobsOf(job).flatMap(({ work }) => (work.kind === 'do' ? { ...here, action: work.action.name } : []));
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

/** Whether a job passes this: its action, or something in the playbook that it calls. */
export function isInside(playbook: Playbook, job: Job, name: string): boolean {
  const actions = actionsAt({ playbook: playbook.name, state: job.name }, job);
  return (
    actions.some((point) => namesOf(point, true).includes(name)) ||
    calleesOf(playbook, job).some((callee) => isWithin(callee, name))
  );
}
