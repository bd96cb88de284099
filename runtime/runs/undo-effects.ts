import type { ActionContext } from '../../engine/actions/action-context.js';
import type { PastStep, Plugin } from '../../engine/actions/define.js';
import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import type { History } from '../../engine/journal/history.js';
import { Spending } from '../../engine/run/budget.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { openProject } from '../project/project.js';
import { settingsReader } from './drive.js';
import type { StoredRun } from './run-store.js';

/** Lets the plugins take back what a run did outside the files, and gives what they say. It never stops an undo. */
export async function undoEffects(run: StoredRun, history: History): Promise<string[]> {
  const said: string[] = [];
  for (const plugin of builtInPlugins) {
    if (!plugin.undo) continue;
    const steps = stepsOf(plugin, history);
    try {
      // Opening the project runs its own plugins, and needs a config that is in order.
      const config = steps.length > 0 ? (await openProject({ cwd: run.root })).config : {};
      await plugin.undo(steps, {
        ...contextOf(run, history),
        settings: settingsReader(config, history.start.agent),
        notify: (message) => void said.push(message),
      });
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

function contextOf({ id, place }: StoredRun, { budget, spent }: History): Omit<ActionContext, 'settings' | 'notify'> {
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
    plugins: builtInPlugins,
  };
}
