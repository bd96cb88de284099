import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ActionContext } from '../../../engine/actions/action-context.js';
import { formatDuration } from '../../../engine/data/duration.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { packagePath } from '../../../engine/package-path.js';
import { type DraftJob, type DraftReport, emptyReport } from '../../../sdk/drafts/job.js';
import { foldersUpFrom, locateTool } from '../../../sdk/locate-tool.js';
import { fixWithRuff } from '../../tools/ruff/fix.js';
import { mayFix } from '../../tools/tsc/fix/catalogue.js';

type Runner = (job: DraftJob, timeoutMs: number, context: ActionContext) => Promise<DraftReport>;

// TypeScript 7 has no language service that can be loaded as a library.
const LAST_TYPESCRIPT_LIBRARY = 6;
// A compiler makes many short-lived objects, and with the default it spends much of its time collecting them.
const ROOMY_HEAP = '--max-semi-space-size=64';

/** By a diagnostic's `tool`, in the order in which they run. TypeScript is first, so that ESLint can tidy after it. */
export const RUNNERS: Readonly<Record<string, Runner>> = {
  async tsc(job, timeoutMs, context) {
    const codes = job.targets.flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));
    if (!codes.some((code) => mayFix(job.typescriptFixes, code))) return emptyReport();
    const own = installed('typescript', job.root);
    const usable = own && own.major <= LAST_TYPESCRIPT_LIBRARY;
    const library = usable ? own.folder : createRequire(packagePath('package.json')).resolve('typescript');
    return runWorker('typescript-fix', library, job, timeoutMs, context);
  },

  async eslint(job, timeoutMs, context) {
    const library = installed('eslint', job.root) ?? installed('eslint', realpathSync(program('eslint', job.root)));
    if (!library) throw new FixbookError('missing-tool', 'The eslint package was not found.');
    return runWorker('eslint-fix', library.folder, job, timeoutMs, context);
  },

  async ruff(job, timeoutMs, context) {
    const ruff = program('ruff', job.root);
    const deadline = Date.now() + timeoutMs;
    return fixWithRuff(job, async (args, stdin) => {
      const result = await context.exec([ruff, ...args], {
        stdin,
        env: { RUFF_OUTPUT_FILE: undefined, RUFF_OUTPUT_FORMAT: undefined },
        timeoutMs: timeoutMs && Math.max(deadline - Date.now(), 1),
        maxOutput: Number.MAX_SAFE_INTEGER,
      });
      if (result.timedOut) throw outOfTime(timeoutMs);
      return result;
    });
  },
};

async function runWorker(
  name: string,
  library: string,
  job: DraftJob,
  timeoutMs: number,
  context: ActionContext,
): Promise<DraftReport> {
  const answerPath = join(context.runDirectory, `${name}-${randomUUID()}.json`);
  try {
    const worker = packagePath('dist', `${name}.worker.js`);
    const argv = [process.execPath, ROOMY_HEAP, worker, library, answerPath];
    const { ok, timedOut, stderr } = await context.exec(argv, {
      stdin: JSON.stringify(job),
      // Under CI=true typescript-eslint would otherwise assume that no file is linted twice.
      env: { TSESTREE_SINGLE_RUN: 'false' },
      timeoutMs,
    });
    if (timedOut) throw outOfTime(timeoutMs);
    if (ok && existsSync(answerPath)) return JSON.parse(readFileSync(answerPath, 'utf8'));
    throw new FixbookError('fixer-failed', `It failed: ${/^.*error.*$/im.exec(stderr)?.[0] ?? 'no reason given'}`);
  } finally {
    rmSync(answerPath, { force: true });
  }
}

function installed(name: string, near: string): { folder: string; major: number } | undefined {
  const folder = foldersUpFrom(near)
    .map((parent) => join(parent, 'node_modules', name))
    .find((candidate) => existsSync(join(candidate, 'package.json')));
  if (folder === undefined) return undefined;
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return { folder, major: Number.parseInt(version, 10) };
}

function program(name: string, root: string): string {
  const path = locateTool(root, name);
  if (path === null) throw new FixbookError('missing-tool', `"${name}" was not found in the project or on PATH.`);
  return path;
}

function outOfTime(timeoutMs: number): FixbookError {
  return new FixbookError('timeout', `It did not finish in ${formatDuration(timeoutMs)}, and changed nothing.`);
}
