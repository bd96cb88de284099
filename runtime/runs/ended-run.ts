import type { JsonMap } from '../../engine/data/json.js';
import { Secrets } from '../../engine/data/secrets.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { EndEntry } from '../../engine/journal/records.js';
import { replay } from '../../engine/replay/replay.js';
import type { Project } from '../project/project.js';
import type { RunResult } from '../run-result.js';
import { recordedPlaybook } from './recording.js';
import type { StoredRun } from './run-store.js';

type Told = Pick<EndEntry, 'message' | 'outputs'>;

/** A run may be killed just after it has ended, and whoever resumes it wants to know how it went. */
export async function resultOfEnded(run: StoredRun, end: EndEntry, open: () => Promise<Project>): Promise<RunResult> {
  const { outcome, exit, caveat, error } = end;
  const { message, outputs } = end.abridged ? await toldAgain(run, outcome, await open()) : end;
  return {
    run: run.id,
    playbook: run.header.playbook,
    outcome,
    exit,
    message: `Run ${run.id} had already ended.\n${message}`.trimEnd(),
    outputs,
    ...(caveat && { caveat }),
    ...(error && { error: { ...error, problems: [] } }),
  };
}

async function toldAgain(run: StoredRun, outcome: string, project: Project): Promise<Told> {
  const history = run.history();
  const playbook = recordedPlaybook(run, history, project);
  const { ending } = await replay(history, { playbook, registry: project.registry });
  if (ending?.outcome !== outcome) {
    throw new FixbookError('resume-diverged', `Run ${run.id} had ended, but its outputs cannot be worked out again.`, {
      hint: `\`fixbook explain ${run.id}\` shows how it ended.`,
    });
  }
  const secrets = new Secrets();
  return { message: secrets.hide(ending.message), outputs: secrets.hideIn(ending.outputs) as JsonMap };
}
