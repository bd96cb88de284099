import type { Registry } from '../../engine/actions/registry.js';
import type { History } from '../../engine/journal/history.js';
import { visitOf } from '../../engine/journal/timeline.js';
import type { SimulatedStep } from '../../engine/scenario/scripted-world.js';
import { recall } from '../../runtime/runs/past-steps.js';
import { writesOf } from '../../runtime/runs/writes.js';
import { visitsOf } from '../report/visits.js';
import type { Moment, Try } from './account.js';
import { RecipePatches } from './recipe-patches.js';

const asRecipe = (recipe: string | undefined): Partial<Try> => (recipe ? { what: recipe, by: 'recipe', recipe } : {});

export function momentsOfRun(history: History, registry: Registry): Moment[] {
  const writes = new Map(writesOf(history, registry).map((write) => [write.key, write]));
  const patches = RecipePatches.of(history, registry);
  return visitsOf(history).map(({ key, playbook, state, decision, calls }) => {
    const steps = [...calls].map((step) => ({ ...step, meant: recall(step, registry, history.start.agent) }));
    const tries = steps.flatMap(({ intent, result, meant: { attempt } }): Try | never[] => {
      if (!intent || !attempt) return [];
      const { elsewhere, undoneBy } = writes.get(intent.key) ?? {};
      return {
        ...attempt,
        ...asRecipe(patches.behind(intent)),
        key: intent.key,
        action: intent.action,
        fate: !result ? 'unfinished' : attempt.changedNothing ? 'unchanged' : elsewhere ? 'elsewhere' : 'kept',
        // The snapshots of another work tree are not followed.
        undoneBy: elsewhere ? undefined : undoneBy ? visitOf(undoneBy) : null,
      };
    });
    const restores = steps.some(({ meant, result }) => meant.restored?.files && !result?.error);
    return { key, playbook, state, decision, tries, restores };
  });
}

export function momentsOfSimulation(
  steps: readonly SimulatedStep[],
  agent: string | null,
  registry: Registry,
): Moment[] {
  const patches = new RecipePatches(registry);
  return steps.map(({ decision, performed }) => {
    const { key, playbook, state } = decision;
    const meanings = performed.map(({ label, input, result }) => {
      const step = { action: label.replace(/^[^.]*\./, ''), input, result, remembered: undefined, agent };
      patches.note(label, () => step);
      const { attempt, restored } = registry.actions.get(label)?.recall?.(step) ?? {};
      return { action: label, restored, attempt: attempt && { ...attempt, ...asRecipe(patches.behind(step)) } };
    });
    // A stand-in changes no file, though the scenario goes on as if it had. So the action must also say why it did not.
    const tries = meanings.flatMap(({ action, attempt }): Try | never[] =>
      attempt ? { ...attempt, key, action, fate: attempt.changedNothing && attempt.why ? 'unchanged' : 'kept' } : [],
    );
    const restores = !decision.error && meanings.some(({ restored }) => restored?.files);
    return { key, playbook, state, decision, tries, restores };
  });
}
