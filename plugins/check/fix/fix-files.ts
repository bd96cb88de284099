import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ActionContext, type Diagnostic, disk, groupBy, inShell, type Tool, wording } from '../../../sdk/index.js';
import { execIn } from '../call-tool.js';
import { cacheOf } from '../measure/run-job.js';
import type { Job, Plan } from '../plan/job.js';
import { commandText, jobsBySource } from '../plan/jobs-for.js';
import { scopeAt } from '../plan/scope.js';
import { jobOf } from '../plan/step.js';
import { usualStep } from '../plan/tool-step.js';
import { type Known, knownTo } from '../sources.js';
import { attempt, editableText, editInPlace, nearestJob, type Skipped } from './assignments.js';
import { Protection } from './protection.js';
import { type Assignment, type FixOptions, type FixResult, repairFiles } from './repair-files.js';
import { testImportIn } from './test-imports.js';

/** First the fixes that need the diagnostics' exact places, then those by which a tool mends whole files. */
export async function fixFiles(
  diagnostics: readonly Diagnostic[],
  plan: Plan | undefined,
  options: FixOptions,
  context: ActionContext,
): Promise<FixResult> {
  const known = knownTo(context);
  const skipped: Skipped[] = [];
  const protection = new Protection(options.protectedPaths, context, skipped);
  const permitted = (tool: string, all: readonly Diagnostic[]): Diagnostic[] => {
    const files = new Set(protection.permitted(tool, filesOf(all)));
    return all.filter(({ file }) => files.has(file));
  };
  const assignments = assign(diagnostics, plan, known)
    .filter(({ tool }) => tool.repair || tool.fix)
    .map((one) => ({ ...one, diagnostics: permitted(one.tool.name, one.diagnostics) }))
    .map((one) => (one.tool.repair ? one : withoutSparedFiles(one, options.spared, skipped)))
    .filter((one) => one.diagnostics.length > 0);
  const repaired = await repairFiles(
    assignments.filter(({ tool }) => tool.repair),
    options,
    context,
  );
  skipped.push(...repaired.skipped);
  const result = { applied: repaired.applied, skipped };

  for (const assignment of assignments.filter(({ tool }) => !tool.repair)) {
    await protection.around(assignment.tool.name, filesOf(assignment.diagnostics), () =>
      fixInPlace(assignment, options, context, result),
    );
  }
  for (const [source, { fix, cwd = '.' }] of Object.entries(known.config)) {
    if (fix === undefined) continue;
    const own = permitted(
      source,
      diagnostics.filter((one) => one.source === source),
    );
    if (own.length === 0) continue;
    if (options.spared.some((one) => one.source === source)) {
      skipped.push({
        tool: source,
        reason: `\`${commandText(fix)}\` was not run, since it would fix other errors too.`,
      });
      continue;
    }
    const texts = (): string => JSON.stringify(filesOf(own).map((file) => editableText(context.root, file)));
    const before = texts();
    const exec = execIn({ folder: resolve(context.root, cwd), timeoutMs: options.timeoutMs }, context);
    const isPlaced = own.every(({ file }) => file !== '');
    const { exitCode, timedOut, stderr } = await protection.around(source, isPlaced ? filesOf(own) : null, () =>
      exec(inShell(commandText(fix))),
    );
    // Most fixers exit with 1 while findings remain, so only the files tell.
    if (texts() !== before || !isPlaced)
      result.applied.push({ tool: source, fix: commandText(fix), count: own.length });
    if (timedOut || exitCode === 127)
      result.skipped.push({
        tool: source,
        reason: `\`${commandText(fix)}\` ${timedOut ? 'did not finish in time.' : `could not run: ${stderr.trim()}`}`,
      });
  }
  return result;
}

function withoutSparedFiles(assignment: Assignment, spared: readonly Diagnostic[], skipped: Skipped[]): Assignment {
  const { tool, diagnostics } = assignment;
  const files = new Set(filesOf(spared.filter((one) => one.tool === tool.name)));
  const left = filesOf(diagnostics).filter((file) => files.has(file));
  if (left.length > 0)
    skipped.push({
      tool: tool.name,
      reason: `Left alone, since it would fix other errors there too: ${wording.nameSome(left, 5)}.`,
    });
  return { ...assignment, diagnostics: diagnostics.filter(({ file }) => !files.has(file)) };
}

async function fixInPlace(
  { tool, job, diagnostics }: Assignment,
  { policy, timeoutMs }: FixOptions,
  context: ActionContext,
  { applied, skipped }: FixResult,
): Promise<void> {
  const changes = await attempt(job, tool, { place: context, timeoutMs, skipped }, (call) =>
    editInPlace(call, filesOf(diagnostics), (request) =>
      tool.fix?.({ ...request, diagnostics, cache: cacheOf(job, context, call) }),
    ),
  );
  const fixed = new Set<string>();
  for (const { file, before, after } of changes ?? []) {
    const reason = await testImportIn(file, before, after, policy.tests);
    if (reason === undefined) fixed.add(file);
    else {
      disk.replaceFile(realpathSync(resolve(context.root, file)), before);
      skipped.push({ tool: tool.name, reason });
    }
  }
  const byRule = groupBy(
    diagnostics.filter(({ file }) => fixed.has(file)),
    ({ code }) => code,
  );
  for (const [fix, { length: count }] of byRule) applied.push({ tool: tool.name, fix, count });
}

function filesOf(diagnostics: readonly Diagnostic[]): string[] {
  return [...new Set(diagnostics.map(({ file }) => file))];
}

/** Gives each diagnostic to the call of its tool that reported it, so that the fix has the project's folder and flags. */
function assign(diagnostics: readonly Diagnostic[], plan: Plan | undefined, known: Known): Assignment[] {
  const { root, tools } = known;
  const bySource = jobsBySource([...new Set(diagnostics.map(({ source }) => source))], { ...known, plan });
  const usual = (tool: Tool): Job =>
    jobOf(usualStep(tool, [], scopeAt(root)), root, { source: tool.name, via: tool.name }, false);
  return tools.flatMap((tool) => {
    const own = diagnostics.filter((one) => one.tool === tool.name && one.file !== '');
    const byJob = new Map<string, Assignment>();
    for (const inFile of groupBy(own, ({ source, file }) => `${source}\0${file}`).values()) {
      const { source = '', file = '' } = inFile[0] ?? {};
      const job = nearestJob(bySource.get(source)?.filter((one) => one.tool === tool.name) ?? [], file) ?? usual(tool);
      const assignment = byJob.get(job.id) ?? { tool, job, diagnostics: [] };
      byJob.set(job.id, assignment);
      assignment.diagnostics.push(...inFile);
    }
    return [...byJob.values()];
  });
}
