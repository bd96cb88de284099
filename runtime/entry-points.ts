// Where a name and a folder become a project. What lies below is given its project, and so batches can use it too.

import { originAt } from '../workspace/git/private-tree/origin.js';
import { refuseToResumeAlone } from './batch/stored-batch.js';
import { type LoadedPlaybook, loadInProject } from './load-playbook.js';
import { openProject } from './project/open-project.js';
import { type Project, type ProjectOptions, rootOf } from './project/project.js';
import { type ResumeOptions, resumeStored } from './resume-run.js';
import { type RunOptions, runLoaded } from './run-playbook.js';
import { failureResult, type RunResult } from './run-result.js';
import { basePolicyOf, isBuiltInJudge } from './runs/base-option.js';
import { RunStore, type StoredRun } from './runs/run-store.js';

/**
 * Loads a playbook by name or path, with its overrides and all that it calls, and checks it.
 * Throws a `FixbookError` whose `problems` are all the mistakes found.
 */
export async function loadPlaybook(playbook: string, options: ProjectOptions = {}): Promise<LoadedPlaybook> {
  return loadInProject(playbook, await openProject(options));
}

/** @internal One that judges a change comes bare, until its inputs say where the base is. So no plugin of the change runs. */
export function loadToRun(playbook: string, options: ProjectOptions = {}): Promise<LoadedPlaybook> {
  return loadPlaybook(playbook, isBuiltInJudge(playbook) ? { ...options, layersAt: null } : options);
}

/**
 * Checks a playbook and runs it until it ends or pauses. It does not throw: whatever keeps a run from starting or
 * finishing is a result with the outcome `error`.
 */
export function runPlaybook(playbook: string | LoadedPlaybook, options: RunOptions = {}): Promise<RunResult> {
  if (typeof playbook !== 'string') return runLoaded(playbook, options);
  return loadToRun(playbook, options).then(
    (loaded) => runLoaded(loaded, options),
    (error: unknown) => failureResult(error, null, playbook),
  );
}

/** Goes on with a paused or interrupted run, with the playbook as it was. Like `runPlaybook`, it does not throw. */
export async function resumeRun(reference: string, options: ResumeOptions = {}): Promise<RunResult> {
  let run: StoredRun | undefined;
  try {
    const root = rootOf(options);
    // Whoever was handed a step in a private work tree may resume from there.
    run = new RunStore(originAt(root)?.folder ?? root).find(reference);
    refuseToResumeAlone(run, options);
    const stored = run;
    return resumeStored(run, () => projectOf(stored, options), options);
  } catch (error) {
    return failureResult(error, run?.id ?? null, run?.header.playbook ?? null);
  }
}

async function projectOf(run: StoredRun, options: ProjectOptions): Promise<Project> {
  const { root: cwd, header } = run;
  if (!header.isOfBase) return openProject({ ...options, cwd });
  const policy = await basePolicyOf(cwd, run.history().start.inputs);
  return openProject({ ...options, cwd, layersAt: await policy.folder() });
}
