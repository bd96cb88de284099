// What a GitHub Actions runner tells a step.
import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { disk, FixbookError, text } from '../../sdk/index.js';

export function variable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new FixbookError('not-in-actions', `${name} is not set.`, { hint: 'Run this as a step of GitHub Actions.' });
}

export const folderField = text("The project's folder, from the workspace.");

export function inWorkspace(folder: string): string {
  const path = resolve(variable('GITHUB_WORKSPACE'), folder);
  if (disk.entryAt(path)) return path;
  throw new FixbookError('bad-input', `The workspace has no folder "${folder}".`, {
    hint: 'Add actions/checkout before this step, and check the input `working-directory`.',
  });
}

/** The runner removes it when the job ends. */
export function temporaryFolder(): string {
  return mkdtempSync(join(variable('RUNNER_TEMP'), 'fixbook-'));
}
