import type { ActionContext, StepContext } from '../../engine/actions/action-context.js';
import type { History } from '../../engine/journal/history.js';
import { Spending } from '../../engine/run/budget.js';
import type { Project } from '../project/project.js';
import { provisionsOf } from '../project/provisions.js';
import { settingsReader } from './drive.js';
import { equip } from './equip.js';
import type { StoredRun } from './run-store.js';

/** For a plugin that is asked about a stored run, with no step of it under way. */
export function contextOutsideSteps(
  { id, place }: StoredRun,
  { budget, spent, start }: History,
  project: Project | undefined,
  notify: (message: string) => void = () => {},
): ActionContext {
  const step: StepContext = {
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
    settings: settingsReader(project?.config ?? {}, start.agent),
    notify,
  };
  return equip(step, project?.provided ?? provisionsOf([]));
}
