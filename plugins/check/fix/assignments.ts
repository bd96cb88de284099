// Which call of which tool is to edit which files.
import { relative, resolve } from 'node:path';
import {
  argv,
  disk,
  type EditRequest,
  type ExecResult,
  FixbookError,
  formatDuration,
  repairs,
  type Tool,
  type ToolCall,
} from '../../../sdk/index.js';
import type { Place } from '../call-tool.js';
import { callJob } from '../measure/run-job.js';
import type { Job } from '../plan/job.js';

export interface Skipped {
  readonly tool: string;
  readonly reason: string;
}

/** Of some jobs, the one that runs nearest above a file. The first wins a tie. */
export function nearestJob(jobs: readonly Job[], file: string): Job | undefined {
  const depth = ({ folder }: Job): number => (folder === '.' ? 0 : folder.length);
  return jobs.filter(({ folder }) => disk.contains(`/${folder}`, `/${file}`)).sort((a, b) => depth(b) - depth(a))[0];
}

/** Lends `use` a job's call of its tool. A tool that cannot do its work costs only that work, and `skipped` says why. */
export async function attempt<Result>(
  job: Job,
  tool: Tool,
  { place, timeoutMs, skipped }: { place: Place; timeoutMs: number; skipped: Skipped[] },
  use: (call: ToolCall) => Promise<Result>,
): Promise<Result | undefined> {
  const inTime = (result: ExecResult): ExecResult => {
    if (result.timedOut)
      throw new FixbookError('timeout', `It did not finish in ${formatDuration(timeoutMs)}, and changed nothing.`);
    return result;
  };
  try {
    return await callJob(job, tool, { place, timeoutMs }, (call) =>
      use({
        ...call,
        run: (...args) => call.run(...args).then(inTime),
        exec: (...args) => call.exec(...args).then(inTime),
      }),
    );
  } catch (error) {
    if (!(error instanceof FixbookError)) throw error;
    skipped.push({ tool: tool.name, reason: error.message });
    return undefined;
  }
}

/** A file's text, or null when no tool may edit it. */
export function editableText(root: string, file: string): string | null {
  const draft = repairs.readDraft(root, file);
  return 'refusal' in draft ? null : draft.bom + draft.original;
}

export interface FileChange {
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

/** Has a tool edit files where they are, and gives those that it changed. */
export async function editInPlace(
  call: ToolCall,
  files: readonly string[],
  edit: (request: EditRequest) => Promise<void> | undefined,
): Promise<FileChange[]> {
  const { root, folder } = call;
  const before = new Map(files.map((file) => [file, editableText(root, file)]));
  const editable = files.filter((file) => before.get(file) !== null);
  if (editable.length > 0)
    await edit({ ...call, files: editable.map((file) => argv.path(relative(folder, resolve(root, file)))) });
  return editable
    .map((file) => ({ file, before: before.get(file) ?? '', after: editableText(root, file) ?? '' }))
    .filter((change) => change.after !== change.before);
}
