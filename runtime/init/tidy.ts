import { relative } from 'node:path';
import { createExec, newMark } from '../../host/exec.js';
import { attempt, editInPlace, type Skipped } from '../../plugins/check/fix/assignments.js';
import type { Plan } from '../../plugins/check/plan/job.js';
import { scopeAt } from '../../plugins/check/plan/scope.js';
import { jobOf } from '../../plugins/check/plan/step.js';
import { usualStep } from '../../plugins/check/plan/tool-step.js';
import type { Tool } from '../../sdk/tool.js';

const TIMEOUT_MS = 60_000;

/** Formats what `init` wrote, so that it fails none of the project's checks. It gives a note for each formatter that could not run. */
export async function tidy(
  root: string,
  written: readonly string[],
  used: Plan['formatters'],
  tools: readonly Tool[],
): Promise<string[]> {
  const skipped: Skipped[] = [];
  const place = { root, exec: createExec(root, newMark()) };
  // Here any config is reason enough: the files are ours, and someone may run the formatter by hand.
  const isUsed = (tool: Tool): boolean => used.some((job) => job.tool === tool.name && job.folder === '.');
  for (const tool of tools.filter((one) => one.formatter).sort((a, b) => Number(isUsed(a)) - Number(isUsed(b)))) {
    const usual =
      tool.isConfigured(root) || tool.formatter?.isConfigured(root) ? usualStep(tool, [], scopeAt(root)) : undefined;
    const job =
      used.find((one) => one.tool === tool.name && one.folder === '.') ??
      (usual && jobOf(usual, root, { source: '', via: '' }, false));
    const files = written.map((file) => relative(root, file)).filter(tool.accepts);
    if (!job || files.length === 0) continue;
    await attempt(job, tool, { place, timeoutMs: TIMEOUT_MS, skipped }, (call) =>
      editInPlace(call, files, (request) => tool.formatter?.format(request)),
    );
  }
  return skipped.map(({ tool, reason }) => `The new files were not formatted with ${tool}: ${reason}`);
}
