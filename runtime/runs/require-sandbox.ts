import { isMap } from '../../engine/data/json.js';
import { type Playbook, withCallees } from '../../engine/playbook/playbook.js';
import { createExec, newMark } from '../../host/exec.js';
import type { Project } from '../project/project.js';

const CALLS = ['agent.edit', 'agent.ask'];

/** Refuses, before its first step, a run that may call an agent which cannot be confined as the config asks. */
export async function requireSandbox(playbook: Playbook, project: Project, agent: string | null): Promise<void> {
  const settings = project.config.agent;
  if (!isMap(settings) || settings.sandbox !== true || (agent ?? settings.use ?? 'manual') === 'manual') return;
  if (!withCallees(playbook).some(({ actions }) => actions.some((name) => CALLS.includes(name)))) return;
  const { requireBubblewrap } = await import('../../plugins/agent/sandbox/bubblewrap.js');
  await requireBubblewrap(createExec(project.root, newMark()));
}
