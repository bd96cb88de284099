import { resolve } from 'node:path';
import type { ActionContext } from '../../../engine/actions/action-context.js';
import { groupBy } from '../../../engine/data/group-by.js';
import type { Diagnostic } from '../../../sdk/diagnostic.js';
import type { Tool } from '../../../sdk/tool.js';
import { execIn } from '../call-tool.js';
import { cacheOf } from '../measure/run-job.js';
import type { Job, Plan } from '../plan/job.js';
import { commandText, jobsBySource } from '../plan/jobs-for.js';
import { scopeAt } from '../plan/scope.js';
import { jobOf } from '../plan/step.js';
import { usualStep } from '../plan/tool-step.js';
import { type Known, knownTo } from '../sources.js';
import { attempt, editableText, editInPlace, nearestJob } from './assignments.js';
import { type Assignment, type FixOptions, type FixResult, repairFiles } from './repair-files.js';

/** First the fixes that need the diagnostics' exact places, then those by which a tool mends whole files. */
export async function fixFiles(
  diagnostics: readonly Diagnostic[],
  plan: Plan | undefined,
  options: FixOptions,
  context: ActionContext,
): Promise<FixResult> {
  const known = knownTo(context);
  const assignments = assign(diagnostics, plan, known);
  const result = await repairFiles(
    assignments.filter(({ tool }) => tool.repair),
    options,
    context,
  );
  const setting = { place: context, timeoutMs: options.timeoutMs, skipped: result.skipped };

  for (const { tool, job, diagnostics: own } of assignments.filter(({ tool }) => !tool.repair && tool.fix)) {
    const changed = await attempt(job, tool, setting, (call) =>
      editInPlace(call, [...new Set(own.map(({ file }) => file))], (request) =>
        tool.fix?.({ ...request, diagnostics: own, cache: cacheOf(job, context, call) }),
      ),
    );
    const byRule = groupBy(
      own.filter(({ file }) => changed?.includes(file)),
      ({ code }) => code,
    );
    for (const [fix, { length: count }] of byRule) result.applied.push({ tool: tool.name, fix, count });
  }

  for (const [source, { fix, cwd = '.' }] of Object.entries(known.config)) {
    const own = diagnostics.filter((one) => one.source === source);
    if (fix === undefined || own.length === 0) continue;
    const texts = (): string =>
      JSON.stringify([...new Set(own.map(({ file }) => file))].map((file) => editableText(context.root, file)));
    const before = texts();
    const exec = execIn({ folder: resolve(context.root, cwd), timeoutMs: options.timeoutMs }, context);
    const { exitCode, timedOut, stderr } = await exec(['sh', '-c', commandText(fix)]);
    // Most fixers exit with 1 while findings remain, so only the files tell.
    if (texts() !== before || own.some(({ file }) => file === ''))
      result.applied.push({ tool: source, fix: commandText(fix), count: own.length });
    if (timedOut || exitCode === 127)
      result.skipped.push({
        tool: source,
        reason: `\`${commandText(fix)}\` ${timedOut ? 'did not finish in time.' : `could not run: ${stderr.trim()}`}`,
      });
  }
  return result;
}

/** Gives each diagnostic to the call of its tool that reported it, so that the fix has the project's folder and flags. */
function assign(diagnostics: readonly Diagnostic[], plan: Plan | undefined, known: Known): Assignment[] {
  const { root, tools } = known;
  const bySource = jobsBySource([...new Set(diagnostics.map(({ source }) => source))], { ...known, plan });
  const usual = (tool: Tool): Job =>
    jobOf(usualStep(tool, [], scopeAt(root)), root, { source: tool.name, via: tool.name }, false);
  return tools.flatMap((tool) => {
    const byJob = new Map<string, Assignment>();
    for (const own of groupBy(
      diagnostics.filter((one) => one.tool === tool.name && one.file !== ''),
      ({ source, file }) => `${source}\0${file}`,
    ).values()) {
      const { source = '', file = '' } = own[0] ?? {};
      const job = nearestJob(bySource.get(source)?.filter((one) => one.tool === tool.name) ?? [], file) ?? usual(tool);
      const assignment = byJob.get(job.id) ?? { tool, job, diagnostics: [] };
      byJob.set(job.id, assignment);
      assignment.diagnostics.push(...own);
    }
    return [...byJob.values()];
  });
}
