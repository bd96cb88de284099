import { isMadeUp } from '../playbook/made-up-names.js';
import { type Playbook, type State, withCallees } from '../playbook/playbook.js';
import { namesOf } from '../playbook/points.js';

/** How a scenario can refer to a visit, in the names that the playbook's author wrote. */
export interface StateNames {
  /** Its own names. None for what is left of a state after its steps, since the state was reached with the first. */
  readonly own: readonly string[];
  /** The names of each state that begins with this step, outermost first. */
  readonly begun: readonly (readonly string[])[];
  /** The names of the states whose result is this step's, since it is their last. */
  readonly standsFor: readonly string[];
}

const known = new WeakMap<Playbook, Map<string, StateNames>>();

/** Of a state of `main`, or of a playbook that it calls. Only those that are reached are built. */
export function stateNamesOf(main: Playbook, playbook: string, state: string): StateNames {
  const names = known.get(main) ?? new Map<string, StateNames>();
  known.set(main, names);
  const key = `${playbook}/${state}`;
  const unread = names.has(key) ? [] : withCallees(main).filter(({ name }) => name === playbook);
  for (const entry of unread.flatMap((one) => namesIn(one, one === main))) names.set(...entry);
  return names.get(key) as StateNames;
}

function namesIn(playbook: Playbook, isOwn: boolean): [string, StateNames][] {
  const states = [...playbook.states.values()];
  const spelt = (state: string): string[] => namesOf({ playbook: playbook.name, state }, isOwn);
  const endedBy = new Map(states.flatMap(({ name, work }) => ('last' in work && work.last ? [[work.last, name]] : [])));
  const ownersOf = (name: string): string[] => {
    const owner = endedBy.get(name);
    return owner === undefined ? [] : [owner, ...ownersOf(owner)];
  };
  return states.map(({ name, begins }: State) => [
    `${playbook.name}/${name}`,
    {
      own: begins.includes(name) || isMadeUp(name) ? spelt(name) : [],
      begun: begins.filter((other) => other !== name).map(spelt),
      standsFor: ownersOf(name).flatMap(spelt),
    },
  ]);
}
