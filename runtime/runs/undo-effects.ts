import type { StepContext } from '../../engine/actions/action-context.js';
import type { PastStep, Plugin } from '../../engine/actions/define.js';
import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import type { History } from '../../engine/journal/history.js';
import { Spending } from '../../engine/run/budget.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { openProject } from '../project/project.js';
import { provisionsOf } from '../project/provisions.js';
import { settingsReader } from './drive.js';
import { equip } from './equip.js';
import type { StoredRun } from './run-store.js';

/** Lets the plugins take back what a run did outside the files, and gives what they say. It never stops an undo. */
export async function undoEffects(run: StoredRun, history: History): Promise<string[]> {
  const said: string[] = [];
  for (const plugin of builtInPlugins) {
    if (!plugin.undo) continue;
    const steps = stepsOf(plugin, history);
    try {
      // Opening the project runs its own plugins, and needs a config that is in order.
      const project = steps.length > 0 ? await openProject({ cwd: run.root }) : undefined;
      const step: StepContext = {
        ...contextOf(run, history),
        settings: settingsReader(project?.config ?? {}, history.start.agent),
        notify: (message) => void said.push(message),
      };
      await plugin.undo(steps, equip(step, project?.provided ?? provisionsOf([])));
    } catch (error) {
      said.push(`What the run did through "${plugin.name}" is not undone: ${asFixbookError(error).message}`);
    }
  }
  return said;
}

function stepsOf({ name }: Plugin, { steps }: History): PastStep[] {
  return [...steps.values()].flatMap(({ intent, result }) =>
    intent?.action.startsWith(`${name}.`)
      ? { action: intent.action.slice(name.length + 1), input: intent.input, result: result?.result }
      : [],
  );
}

function contextOf({ id, place }: StoredRun, { budget, spent }: History): Omit<StepContext, 'settings' | 'notify'> {
  return {
    ...place,
    stepKey: `${id}:undo`,
    resumedAfter: null,
    remembered: undefined,
    reply: undefined,
    dryRun: false,
    finishing: true,
    signal: new AbortController().signal,
    remember() {},
    spend() {},
    spending: new Spending(budget, spent),
  };
}
