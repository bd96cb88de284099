import type { Json, JsonMap } from '../../engine/data/json.js';
import { asFixbookError, type FixbookError } from '../../engine/errors/fixbook-error.js';
import { knownValues } from '../../engine/playbook/known-values.js';
import type { PolicyOverrides } from '../../engine/playbook/outside-policy.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { createExec, newMark } from '../../host/exec.js';
import type { Project } from '../project/project.js';
import { settingsReader } from './drive.js';
import { actionsOf } from './writer.js';

interface Start {
  readonly agent: string | null;
  readonly policy: PolicyOverrides;
  readonly inputs: JsonMap;
  readonly dry_run?: boolean;
}

export interface RefusedInput {
  readonly value: Json;
  readonly error: FixbookError;
}

/** Refuses, before its first step, a run that may come to an action which says that it cannot work here. */
export async function requireReady(playbook: Playbook, project: Project, start: Start): Promise<void> {
  const [refused] = refusedInputs(playbook, project, start);
  if (refused) throw refused.error;
  // A dry run needs a config that is right, but no program.
  if (start.dry_run) return;
  const { root, config, provided } = project;
  const context = { exec: createExec(root, newMark()), settings: settingsReader(config, start.agent), provided };
  for (const check of new Set(actionsOf(playbook, project).flatMap(({ requireReady }) => requireReady ?? [])))
    await check(context);
}

/** The values that a run is already known to pass to an action, and that the action says do not fit the config. */
export function refusedInputs(playbook: Playbook, project: Project, start: Start): RefusedInput[] {
  const { config, registry, provided } = project;
  const context = { settings: settingsReader(config, start.agent), provided };
  const refused: RefusedInput[] = [];
  for (const checks of new Set(
    actionsOf(playbook, project).flatMap(({ inputChecks }) => (inputChecks ? [inputChecks] : [])),
  )) {
    const actions = [...registry.actions].flatMap(([name, { inputChecks }]) => (inputChecks === checks ? name : []));
    for (const [input, check] of Object.entries(checks)) {
      for (const value of new Set(knownValues(playbook, actions, input, start))) {
        try {
          check(value, context);
        } catch (thrown) {
          refused.push({ value, error: asFixbookError(thrown) });
        }
      }
    }
  }
  return refused;
}
