import type { JsonMap } from '../../engine/data/json.js';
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
}

/** Refuses, before its first step, a run that may come to an action which says that it cannot work here. */
export async function requireReady(playbook: Playbook, project: Project, start: Start): Promise<void> {
  const { root, config, registry, provided } = project;
  const context = { exec: createExec(root, newMark()), settings: settingsReader(config, start.agent), provided };
  for (const check of new Set(actionsOf(playbook, project).flatMap(({ requireReady }) => requireReady ?? []))) {
    const actions = [...registry.actions].flatMap(([name, { requireReady }]) => (requireReady === check ? name : []));
    await check({ ...context, knownValues: (key) => knownValues(playbook, actions, key, start) });
  }
}
