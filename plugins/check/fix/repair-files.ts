import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  type ActionContext,
  type Diagnostic,
  disk,
  type Files,
  groupBy,
  repairs,
  type Tool,
} from '../../../sdk/index.js';
import type { Job } from '../plan/job.js';
import { attempt, type FileChange, type Skipped } from './assignments.js';
import { protectedReason } from './protection.js';
import { testImportIn } from './test-imports.js';

export interface FixOptions {
  readonly policy: Omit<repairs.Job, 'root' | 'targets'>;
  readonly spared: readonly Diagnostic[];
  readonly protectedPaths: readonly string[];
  readonly timeoutMs: number;
}

export interface FixResult {
  readonly applied: { tool: string; fix: string; count: number }[];
  readonly skipped: Skipped[];
}

/** The diagnostics that one call of a tool is to fix. */
export interface Assignment {
  readonly tool: Tool;
  readonly job: Job;
  readonly diagnostics: Diagnostic[];
}

interface Changes {
  readonly files: FileChange[];
  readonly applied: { readonly tool: string; readonly file: string; readonly fix: string; readonly count: number }[];
  readonly skipped: FixResult['skipped'];
}

/** Works out every fix in memory, and only then writes. */
export async function repairFiles(
  assignments: readonly Assignment[],
  options: FixOptions,
  context: ActionContext,
): Promise<FixResult> {
  // Once a file is written its diagnostics are out of date, so after a crash the saved plan is finished instead.
  const planPath = join(context.runDirectory, `fix-${encodeURIComponent(context.stepKey)}.json`);
  if (context.resumedAfter && existsSync(planPath)) {
    return carryOut(JSON.parse(readFileSync(planPath, 'utf8')), options, context);
  }
  const plan = await workOutChanges(assignments, options, context);
  if (plan.files.length > 0) disk.replaceFile(planPath, JSON.stringify(plan));
  return carryOut(plan, options, context);
}

async function workOutChanges(
  assignments: readonly Assignment[],
  options: FixOptions,
  context: ActionContext,
): Promise<Changes> {
  const { root } = context;
  const plan: Changes = { files: [], applied: [], skipped: [] };
  const changed = new Map<string, repairs.Draft>();
  for (const assignment of assignments) {
    const { name: tool, repair } = assignment.tool;
    const targets: repairs.Target[] = [];
    for (const [file, diagnostics] of groupBy(assignment.diagnostics, ({ file }) => file)) {
      // A copy, so that a tool whose work is dropped leaves an earlier tool's as it was.
      const draft = structuredClone(changed.get(file)) ?? repairs.readDraft(root, file);
      if ('refusal' in draft) plan.skipped.push({ tool, reason: draft.refusal });
      else targets.push({ draft, diagnostics });
    }
    if (targets.length === 0) continue;
    const job = { ...options.policy, root, targets };
    const setting = { place: context, timeoutMs: options.timeoutMs, skipped: plan.skipped };
    const report = await attempt(assignment.job, assignment.tool, setting, async (call) => repair?.(job, call));
    if (!report) continue;
    const dropped = new Set<string>();
    for (const draft of report.drafts) {
      const reason = await testImportIn(draft.file, draft.original, draft.text, options.policy.tests);
      if (reason === undefined) changed.set(draft.file, draft);
      else {
        dropped.add(draft.file);
        report.skipped.push(reason);
      }
    }
    for (const entry of report.applied) if (!dropped.has(entry.file)) plan.applied.push({ tool, ...entry });
    for (const reason of new Set(report.skipped)) plan.skipped.push({ tool, reason });
  }
  for (const { file, bom, original, text } of changed.values()) {
    plan.files.push({ file, before: bom + original, after: bom + text });
  }
  return plan;
}

async function carryOut(
  { files, applied, skipped }: Changes,
  options: FixOptions,
  { files: project, snapshots }: ActionContext,
): Promise<FixResult> {
  const failures = new Map<string, string | undefined>();
  if (files.length > 0) {
    await snapshots.claim({ paths: files.map(({ file }) => file) });
    for (const file of files) failures.set(file.file, write(file, options, project));
    snapshots.revise({ paths: files.flatMap(({ file }) => (failures.get(file) ? [] : file)) });
    await snapshots.release();
  }

  const totals = new Map<string, FixResult['applied'][number]>();
  for (const { tool, file, fix, count } of applied) {
    const reason = failures.get(file);
    if (reason === undefined) {
      const key = `${tool} ${fix}`;
      totals.set(key, { tool, fix, count: count + (totals.get(key)?.count ?? 0) });
    } else if (!skipped.some((entry) => entry.reason === reason)) skipped.push({ tool, reason });
  }
  return { applied: [...totals.values()], skipped };
}

/** Returns the reason when the file was not written. */
function write({ file, before, after }: FileChange, { protectedPaths }: FixOptions, files: Files): string | undefined {
  const { root } = files;
  // A fix may uncover errors in files that the tool was not given, and it mends those too.
  if (files.isProtected(file, protectedPaths)) return protectedReason('Left alone', [file]);
  const present = repairs.readDraft(root, file);
  if ('refusal' in present) return present.refusal;
  const content = present.bom + present.original;
  if (content === after) return undefined;
  if (content !== before) return `${file} changed while it was being fixed.`;
  try {
    disk.replaceFile(realpathSync(resolve(root, file)), after);
    return undefined;
  } catch (error) {
    return `${file} could not be written (${disk.systemCode(error)}).`;
  }
}
