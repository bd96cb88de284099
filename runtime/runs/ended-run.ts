import { type JsonMap, mapValues } from '../../engine/data/json.js';
import { Secrets } from '../../engine/data/secrets.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { holdsLongList } from '../../engine/journal/record-text.js';
import type { EndEntry } from '../../engine/journal/records.js';
import { replay } from '../../engine/replay/replay.js';
import { brief } from '../../engine/rules/trace.js';
import type { Project } from '../project/project.js';
import type { RunResult } from '../run-result.js';
import { recordedPlaybook } from './recording.js';
import type { StoredRun } from './run-store.js';

/** Outputs follow from the steps, so a long list among them is not journalled a second time. */
export function outputsToJournal(outputs: JsonMap): Pick<EndEntry, 'outputs' | 'abridged'> {
  if (!holdsLongList(outputs)) return { outputs };
  return { outputs: mapValues(outputs, (value) => (holdsLongList(value) ? brief(value) : value)), abridged: true };
}

/** A run may be killed just after it has ended, and whoever resumes it wants to know how it went. */
export async function resultOfEnded(run: StoredRun, end: EndEntry, open: () => Promise<Project>): Promise<RunResult> {
  const { outcome, exit, error } = end;
  return {
    run: run.id,
    playbook: run.header.playbook,
    outcome,
    exit,
    message: `Run ${run.id} had already ended.\n${end.message}`.trimEnd(),
    outputs: end.abridged ? await replayedOutputs(run, outcome, await open()) : end.outputs,
    ...(error && { error: { ...error, problems: [] } }),
  };
}

async function replayedOutputs(run: StoredRun, outcome: string, project: Project): Promise<JsonMap> {
  const history = run.history({ reveal: true });
  const playbook = recordedPlaybook(run, history, project);
  const { ending } = await replay(history, { playbook, registry: project.registry, policy: history.start.policy });
  if (ending?.outcome === outcome) return new Secrets().hideIn(ending.outputs) as JsonMap;
  throw new FixbookError('resume-diverged', `Run ${run.id} had ended, but its outputs cannot be worked out again.`, {
    hint: `\`fixbook explain ${run.id}\` shows how it ended.`,
  });
}
