import type { JsonMap } from '../../engine/data/json.js';
import { asText, truncate } from '../../engine/expressions/text-functions.js';
import { depthOf } from '../output/decisions.js';
import type { Visit } from './visits.js';

/** The visits during which the first `progress` value stayed the same: a round, in health-fix. */
export interface Stage {
  /** That value, or null while it is not yet known. */
  readonly at: string | null;
  readonly visits: Visit[];
  readonly readings: JsonMap[];
}

export interface Stages {
  /** The name of the first `progress` value. Empty when no playbook of the run reports progress. */
  readonly axis: string;
  readonly list: readonly Stage[];
}

/** Follows the outermost playbook that reports progress. */
export function stagesOf(visits: readonly Visit[]): Stages {
  const [reporter] = visits
    .filter(({ decision }) => decision?.progress)
    .sort((one, other) => depthOf(one.key) - depthOf(other.key));
  const [axis = ''] = Object.keys(reporter?.decision?.progress ?? {});
  let stage: Stage = { at: null, visits: [], readings: [] };
  const list = [stage];
  for (const visit of visits) {
    const reading = visit.playbook === reporter?.playbook ? visit.decision?.progress : undefined;
    if (reading) {
      const at = (reading[axis] ?? null) === null ? null : truncate(asText(reading[axis]), 60);
      if (at !== stage.at) {
        stage = { at, visits: [], readings: [] };
        list.push(stage);
      }
      stage.readings.push(reading);
    }
    stage.visits.push(visit);
  }
  return { axis, list: list.filter(({ visits }) => visits.length > 0) };
}

export function stageAt({ list }: Stages, { index }: Visit): Stage | undefined {
  return list.findLast(({ visits: [first] }) => first && first.index <= index);
}

export function titleOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}
