import { Registry } from '../../engine/actions/registry.js';
import { asFixbookError } from '../../engine/errors/fixbook-error.js';
import type { History } from '../../engine/journal/history.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { openProject } from '../project/open-project.js';
import { contextOutsideSteps } from './outside-steps.js';
import { stepsWith } from './past-steps.js';
import type { StoredRun } from './run-store.js';

/** Opening the project runs its own plugins and needs a config that is in order, so an undo does without if it can. */
export async function registryFor(run: StoredRun, { steps }: History): Promise<Registry> {
  const builtIn = new Registry(builtInPlugins);
  if ([...steps.values()].every(({ intent }) => !intent || builtIn.actions.has(intent.action))) return builtIn;
  return (await openProject({ cwd: run.root }).catch(() => undefined))?.registry ?? builtIn;
}

/** Lets the plugins take back what a run did outside the files, and gives what they say. It never stops an undo. */
export async function undoEffects(run: StoredRun, history: History, files: readonly string[]): Promise<string[]> {
  const said: string[] = [];
  for (const plugin of (await registryFor(run, history)).plugins.values()) {
    if (!plugin.undo) continue;
    const steps = stepsWith(plugin.name, history);
    try {
      const project = steps.length > 0 ? await openProject({ cwd: run.root }) : undefined;
      await plugin.undo(
        { steps, files },
        contextOutsideSteps(run, history, project, (message) => said.push(message)),
      );
    } catch (error) {
      said.push(`What the run did through "${plugin.name}" is not undone: ${asFixbookError(error).message}`);
    }
  }
  return said;
}
