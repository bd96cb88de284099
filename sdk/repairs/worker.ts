import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixerFailed } from '../report.js';
import type { ToolCall } from '../tool.js';
import { type DraftJob, type DraftReport, emptyReport } from './job.js';

// A compiler makes many short-lived objects, and with the default it spends much of its time collecting them.
const ROOMY_HEAP = '--max-semi-space-size=64';

/** Runs a script that calls `serve`, in a process of its own. `library` is the project's own copy of what it loads. */
export async function runWorker(script: string, library: string, job: DraftJob, call: ToolCall): Promise<DraftReport> {
  const answerPath = join(call.scratch, 'answer.json');
  const argv = [process.execPath, ROOMY_HEAP, script, library, answerPath, ...call.args];
  const { ok, stderr } = await call.exec(argv, {
    stdin: JSON.stringify(job),
    // Under CI=true typescript-eslint would otherwise assume that no file is linted twice.
    env: { TSESTREE_SINGLE_RUN: 'false' },
  });
  if (ok && existsSync(answerPath)) return JSON.parse(readFileSync(answerPath, 'utf8'));
  throw fixerFailed(/^.*error.*$/im.exec(stderr)?.[0] ?? '');
}

/** A worker's main function. It answers in a file, because a project's config and plugins may print what they like. */
export async function serve(
  work: (job: DraftJob, library: string, args: string[]) => Promise<DraftReport>,
): Promise<never> {
  const [library = '', answerPath = '', ...args] = process.argv.slice(2);
  const job: DraftJob = JSON.parse(readFileSync(0, 'utf8'));
  const report = await work(job, library, args).catch((error: unknown) => {
    const [cause] = (error instanceof Error ? error.message : String(error)).trim().split('\n');
    return { ...emptyReport(), skipped: [`It failed: ${cause}`] };
  });
  writeFileSync(answerPath, JSON.stringify(report), { mode: 0o600 });
  // A plugin's watcher or thread pool would keep the process alive.
  process.exit(0);
}
