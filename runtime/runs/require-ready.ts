import type { Playbook } from '../../engine/playbook/playbook.js';
import { createExec, newMark } from '../../host/exec.js';
import type { Project } from '../project/project.js';
import { settingsReader } from './drive.js';
import { actionsOf } from './writer.js';

/** Refuses, before its first step, a run that may come to an action which says that it cannot work here. */
export async function requireReady(playbook: Playbook, project: Project, agent: string | null): Promise<void> {
  const context = { exec: createExec(project.root, newMark()), settings: settingsReader(project.config, agent) };
  for (const check of new Set(actionsOf(playbook, project).map(({ requireReady }) => requireReady)))
    await check?.(context);
}
