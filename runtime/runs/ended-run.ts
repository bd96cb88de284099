import { isMap, type Json, type JsonMap, mapValues } from '../../engine/data/json.js';
import { Secrets } from '../../engine/data/secrets.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { Journal } from '../../engine/journal/journal.js';
import { holdsLongList } from '../../engine/journal/record-text.js';
import type { EndEntry } from '../../engine/journal/records.js';
import { replay } from '../../engine/replay/replay.js';
import { brief } from '../../engine/rules/trace.js';
import type { Project } from '../project/project.js';
import type { RunResult } from '../run-result.js';
import { recordedPlaybook } from './recording.js';
import type { StoredRun } from './run-store.js';

type Told = Pick<EndEntry, 'message' | 'outputs'>;

const LINES_AT_EACH_END = 50;

/** What an outcome tells follows from the steps, so one with a long list is not journalled at length again. */
export function abridge({ message, outputs }: Told, run: string, journal: Journal): Told & Pick<EndEntry, 'abridged'> {
  if (!holdsLongList(outputs) || !journal.isVerbatim) return { message, outputs };
  // A key that is cut in half can no longer be recognised.
  const lines = new Secrets().hide(message).split('\n');
  const spare = lines.length - 2 * LINES_AT_EACH_END;
  if (spare > 1) lines.splice(LINES_AT_EACH_END, spare, `[… ${spare} more lines: fixbook resume ${run} …]`);
  return { message: lines.join('\n'), outputs: mapValues(outputs, withoutLongLists), abridged: true };
}

function withoutLongLists(value: Json): Json {
  if (!holdsLongList(value)) return value;
  return isMap(value) ? mapValues(value, withoutLongLists) : brief(value);
}

/** A run may be killed just after it has ended, and whoever resumes it wants to know how it went. */
export async function resultOfEnded(run: StoredRun, end: EndEntry, open: () => Promise<Project>): Promise<RunResult> {
  const { outcome, exit, error } = end;
  const { message, outputs } = end.abridged ? await toldAgain(run, outcome, await open()) : end;
  return {
    run: run.id,
    playbook: run.header.playbook,
    outcome,
    exit,
    message: `Run ${run.id} had already ended.\n${message}`.trimEnd(),
    outputs,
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
