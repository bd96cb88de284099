import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { packagePath } from '../../engine/package-path.js';
import { foldersUpFrom } from '../locate-tool.js';
import type { ToolCall } from '../tool.js';
import type { DraftJob, DraftReport } from './job.js';

// A compiler makes many short-lived objects, and with the default it spends much of its time collecting them.
const ROOMY_HEAP = '--max-semi-space-size=64';

/** Runs a `*.worker.ts`, which loads the project's own copy of a library, in a process of its own. */
export async function runWorker(name: string, library: string, job: DraftJob, call: ToolCall): Promise<DraftReport> {
  const answerPath = join(call.scratch, 'answer.json');
  const argv = [
    process.execPath,
    ROOMY_HEAP,
    packagePath('dist', `${name}.worker.js`),
    library,
    answerPath,
    ...call.args,
  ];
  const { ok, stderr } = await call.exec(argv, {
    stdin: JSON.stringify(job),
    // Under CI=true typescript-eslint would otherwise assume that no file is linted twice.
    env: { TSESTREE_SINGLE_RUN: 'false' },
  });
  if (ok && existsSync(answerPath)) return JSON.parse(readFileSync(answerPath, 'utf8'));
  throw new FixbookError('fixer-failed', `It failed: ${/^.*error.*$/im.exec(stderr)?.[0] ?? 'no reason given'}`);
}

/** The npm package of this name that code in `near` would load. */
export function installedPackage(name: string, near: string): { folder: string; major: number } | undefined {
  const folder = foldersUpFrom(near)
    .map((parent) => join(parent, 'node_modules', name))
    .find((candidate) => existsSync(join(candidate, 'package.json')));
  if (folder === undefined) return undefined;
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return { folder, major: Number.parseInt(version, 10) };
}
