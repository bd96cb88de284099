import type { PastStep, Recollection } from '../../engine/actions/past-step.js';
import type { Registry } from '../../engine/actions/registry.js';
import type { History, StepHistory } from '../../engine/journal/history.js';

/** Inputs and results may be large, and are read from the disk only when they are asked for. */
function pastStep({ intent, result, note }: StepHistory, agent?: string | null): PastStep {
  return {
    agent,
    action: intent?.action.replace(/^[^.]*\./, '') ?? '',
    remembered: note,
    get input() {
      return intent?.input ?? {};
    },
    get result() {
      return result?.result;
    },
  };
}

/** What a step's action says that it meant. */
export function recall(step: StepHistory | undefined, { actions }: Registry, agent?: string | null): Recollection {
  return (step?.intent && actions.get(step.intent.action)?.recall?.(pastStep(step, agent))) ?? {};
}

export function recallAll({ steps }: History, registry: Registry): Recollection[] {
  return [...steps.values()].map((step) => recall(step, registry));
}

export function stepsWith(plugin: string, { steps }: History): PastStep[] {
  return [...steps.values()]
    .filter(({ intent }) => intent?.action.startsWith(`${plugin}.`))
    .map((step) => pastStep(step));
}
