import { groupBy } from '../../engine/data/group-by.js';
import { type Playbook, targetName } from '../../engine/playbook/playbook.js';
import { type Diagram, holdersOf, type Move } from '../graph/diagram.js';
import type { Mark, Overlay } from '../graph/dot.js';
import { phaseId, phaseMovesOf } from '../graph/drawing.js';
import type { Visit } from './visits.js';

export interface Links {
  visit(visit: Visit): string | undefined;
  phase(name: string): string;
}

/** Where one run of a playbook stands. */
interface Position {
  /** The state and the phase that it is in, and has been counted in. */
  readonly counted: readonly string[];
  /** The state that it has entered and not left. */
  readonly stopsAt: string | undefined;
}

/** How often a run entered each state and phase of a diagram, and made each move. */
export function marksOf(
  playbook: Playbook,
  diagram: Diagram,
  visits: readonly Visit[],
  links: Links,
): Omit<Overlay, 'id'> {
  const holder = holdersOf(playbook);
  const phases = new Map(diagram.states.map(({ name, phase }) => [name, phase]));
  const nodesOf = (name: string): string[] => {
    const [state, phase] = [holder(name), phases.get(holder(name))];
    return phase === undefined ? [state] : [state, phaseId(phase)];
  };
  const moveOf = moveFinder(playbook, diagram);
  const nodes = new Map<string, Mark>();
  const moves = new Map<string, Mark>();
  const keyOf = ({ from, step, rule }: Move): string => [from, step, rule].join(' ');
  const positions = new Map<string, Position>(
    visits.length === 0 ? [['', { counted: [], stopsAt: diagram.start }]] : [],
  );
  for (const visit of visits) {
    const { key, state, decision } = visit;
    const call = key.replace(/\d+$/, '');
    const counted = positions.get(call)?.counted ?? [];
    const here = nodesOf(state);
    // A phase's inline `on_error` is in no state.
    if (!phases.has(holder(state))) {
      positions.set(call, { counted: counted.slice(1), stopsAt: decision?.to });
      continue;
    }
    for (const id of here) {
      const { count = 0, link = links.visit(visit), tag } = nodes.get(id) ?? {};
      nodes.set(id, { count: count + (counted.includes(id) ? 0 : 1), link, tag: decision?.error ? 'failed' : tag });
    }
    const move = moveOf(visit);
    if (move) moves.set(keyOf(move), { count: (moves.get(keyOf(move))?.count ?? 0) + 1 });
    // A state that leads back to itself is entered anew.
    const entered = move?.to === here[0] ? nodes.get(move?.to ?? '') : undefined;
    if (move && entered) nodes.set(move.to, { ...entered, count: entered.count + 1 });
    positions.set(call, { counted: here, stopsAt: decision ? decision.to : state });
  }
  for (const { stopsAt } of positions.values())
    for (const id of stopsAt ? nodesOf(stopsAt) : []) nodes.set(id, { count: 1, ...nodes.get(id), tag: 'stopped' });
  return { state: (id) => nodes.get(id), move: (move) => moves.get(keyOf(move)), linkToPhase: links.phase };
}

/** Whether a failure went to `finally`, or ended the playbook. */
export function isUncaught({ decision }: Visit, playbook: Playbook): boolean {
  if (!decision?.error) return false;
  const handler = [...playbook.states.values()].find(({ name }) => name === decision.state)?.onError;
  return !handler || decision.to !== targetName(playbook, handler);
}

/** Gives the written move that a visit made. A visit that only went on to the next step of its state made none. */
function moveFinder(playbook: Playbook, diagram: Diagram): (visit: Visit) => Move | undefined {
  const built = new Map([...playbook.states.values()].map((state) => [state.name, state]));
  const movesFrom = groupBy([...diagram.moves, ...phaseMovesOf(diagram.phases)], ({ from, step }) => step ?? from);
  const written = (name: string, rule: string | null): Move | undefined =>
    movesFrom.get(name)?.find((move) => move.rule === rule);
  const onward = (name: string): Move | undefined => movesFrom.get(name)?.findLast(({ rule }) => rule !== null);
  /** The `on_error` of the step, or else of what holds it, or else of the phase. */
  const handlerOf = (name: string): Move | undefined => {
    const { owner, phase } = built.get(name) ?? {};
    if (written(name, null) || built.has(`${name}:error`)) return written(name, null);
    return owner === undefined ? written(phaseId(phase ?? ''), null) : handlerOf(owner);
  };
  return (visit) => {
    const { state, decision } = visit;
    if (!decision?.to || isUncaught(visit, playbook)) return undefined;
    if (decision.error) return handlerOf(state);
    const owner = built.get(state)?.owner ?? '';
    const isSkipped = state === `${owner}:if` && decision.rule === 'skipped';
    const goesOn = state === `${owner}:error` && !written(owner, null);
    // Either way a state goes where its last rule leads, and a step to the next step.
    if (isSkipped || goesOn) return built.get(owner)?.owner === undefined ? onward(owner) : undefined;
    return written(state, decision.rule ?? null);
  };
}
