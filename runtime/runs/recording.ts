import { checkPlaybooks } from '../../engine/check/check-playbook.js';
import { Problems } from '../../engine/errors/problem.js';
import type { History } from '../../engine/journal/history.js';
import { Loader } from '../../engine/playbook/loader.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { recordedShelf, type ShelfRecord } from '../../engine/playbook/shelf.js';
import type { LoadedPlaybook } from '../load-playbook.js';
import { type Project, refuseErrors } from '../project/project.js';
import type { StoredRun } from './run-store.js';

/** A playbook with the text of all that it extends and calls, so that later edits to the files do not reach it. */
export interface Recording {
  readonly reference: string;
  readonly sources: ShelfRecord;
}

export function recordingOf({ reference, shelf }: LoadedPlaybook): Recording {
  return { reference, sources: shelf.record };
}

export function loadRecording({ reference, sources }: Recording, project: Project, isolated = false): LoadedPlaybook {
  const problems = new Problems();
  const playbook = new Loader(recordedShelf(sources), problems, project.registry).load(reference, isolated) as Playbook;
  if (playbook) checkPlaybooks([playbook], project.registry, problems);
  refuseErrors(problems, 'bad-playbook');
  const { name, description } = playbook;
  return { name, description, warnings: [], playbook, project, reference, shelf: { record: sources } };
}

/** The playbook that a run began with. */
export function recordedPlaybook(run: StoredRun, { start }: History, project: Project): Playbook {
  return loadRecording({ reference: start.reference, sources: run.sources() }, project, start.worktree).playbook;
}
