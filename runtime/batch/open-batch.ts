import { mkdirSync, realpathSync } from 'node:fs';
import type { ActionContext } from '../../engine/actions/action-context.js';
import type { JsonMap } from '../../engine/data/json.js';
import { loadInProject } from '../load-playbook.js';
import { refuseLockedPolicy } from '../project/layers/locked-policy.js';
import { policyForRun } from '../project/policy-overrides.js';
import { agentOf } from '../run-playbook.js';
import { recordingOf } from '../runs/recording.js';
import { requireReady } from '../runs/require-ready.js';
import { Batch, projectOf } from './batch.js';
import { BatchFiles } from './batch-files.js';
import { checkQueue } from './queue/connect.js';
import type { Opened, OpenInput } from './schemas.js';
import { takeOver } from './take-over.js';

/** Whatever would fail every item fails here instead, before anything is spent. */
export async function openBatch(input: OpenInput, context: ActionContext): Promise<Opened> {
  const { items, workspace, queue = null } = input;
  const overrule = input.overrule as JsonMap;
  const project = await projectOf(context);
  const loaded = loadInProject(input.playbook, project);
  const policy = policyForRun(project, loaded.playbook, input.set as JsonMap);
  refuseLockedPolicy(overrule, project.locks, loaded.playbook, "fanout's `overrule`");
  const { asked, changes } = takeOver(input.take_over, loaded.playbook, policy);
  const set = { ...(input.set as JsonMap), ...changes };
  const agent = agentOf(project, input.agent ?? undefined);
  if (queue) await checkQueue(queue);
  else await requireReady(loaded.playbook, project, { agent, policy, inputs: {} });

  const files = new BatchFiles(context);
  mkdirSync(files.home, { recursive: true, mode: 0o700 });
  files.write('plan', '', {
    playbook: recordingOf(loaded),
    verifier: recordingOf(loadInProject(input.verifier, project)),
    set,
    overrule,
    agent,
    queue,
    workspace,
    total: items.length,
    // Git lists work trees by their real paths.
    home: realpathSync(files.home),
  });
  const own = items.find(({ repo }) => repo === null);
  if (own) await (await Batch.of(context)).repositoryOf(own);
  return { name: loaded.name, asked };
}
