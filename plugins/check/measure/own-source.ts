import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type ActionContext, setup } from '../../../sdk/index.js';
import type { Job } from '../plan/job.js';
import { packagesOf } from '../plan/packages.js';

/**
 * A Python environment outside the project has the user's checkout installed, and tests in a private tree would
 * import that. One inside the project has been pointed at the copy already.
 */
export function importingOwnSource(job: Job, { root, git }: ActionContext): Job {
  if (job.role !== 'test' || git.origin === root) return job;
  if (setup.foldersUpToRepository(root).some((folder) => setup.hasAny(folder, ['.venv', 'venv']))) return job;
  const sources = [root, ...packagesOf(root).map(({ folder }) => folder)]
    .filter((folder) => setup.hasAny(folder, ['pyproject.toml', 'setup.py']))
    .map((folder) => (existsSync(join(folder, 'src')) ? join(folder, 'src') : folder));
  if (sources.length === 0) return job;
  const { env } = job.launch;
  const PYTHONPATH = [...new Set(sources), env.PYTHONPATH ?? process.env.PYTHONPATH].filter(Boolean).join(delimiter);
  return { ...job, launch: { ...job.launch, env: { ...env, PYTHONPATH } } };
}
