import { calleesOf, type Playbook, targetName, withCallees } from '../playbook/playbook.js';
import { namesOf, pointsAt } from '../playbook/points.js';
import type { SimulatedStep } from './scripted-world.js';

/**
 * Where a simulation left the expected path: of the steps that chose among rules, the one from which the goal was
 * fewest steps away and that moved away from it. Of several such it is the last, which went elsewhere for good.
 * `isGoal` is asked of every state, rule and action name.
 */
export function turningPoint(
  main: Playbook,
  steps: readonly SimulatedStep[],
  isGoal: (name: string) => boolean,
): SimulatedStep | undefined {
  const distances = distancesTo(main, isGoal);
  const distanceOf = (playbook: string, state: string | undefined): number =>
    distances.get(`${playbook}/${state}`) ?? Number.POSITIVE_INFINITY;
  let nearest: { step: SimulatedStep; distance: number } | undefined;
  for (const step of steps) {
    const { playbook, state, to, error, tried } = step.decision;
    const distance = distanceOf(playbook, state);
    const hadChoice = error !== undefined || tried.some(({ when }) => when);
    const turnedAway = distance === 0 || distanceOf(playbook, to) >= distance;
    if (hadChoice && turnedAway && distance <= (nearest?.distance ?? Number.MAX_VALUE)) nearest = { step, distance };
  }
  return nearest?.step;
}

function distancesTo(main: Playbook, isGoal: (name: string) => boolean): Map<string, number> {
  const distances = new Map<string, number>();
  const sources = new Map<string, string[]>();
  for (const playbook of withCallees(main)) {
    for (const state of playbook.states.values()) {
      const { name, rules, onError } = state;
      const here = `${playbook.name}/${name}`;
      const begun = state.begins.map((owner) => ({ playbook: playbook.name, state: owner }));
      const points = [...begun, ...pointsAt(playbook.name, state)];
      if (points.some((one) => namesOf(one, playbook === main).some(isGoal))) distances.set(here, 0);

      const starts = calleesOf(playbook, state).map((callee) => `${callee.name}/${targetName(callee, callee.start)}`);
      const targets = [...rules.map(({ to }) => to), ...(onError ? [onError] : [])].map(
        (to) => `${playbook.name}/${targetName(playbook, to)}`,
      );
      for (const target of [...targets, ...starts]) sources.set(target, [...(sources.get(target) ?? []), here]);
    }
  }
  for (const [state, distance] of distances) {
    for (const source of sources.get(state) ?? []) if (!distances.has(source)) distances.set(source, distance + 1);
  }
  return distances;
}
