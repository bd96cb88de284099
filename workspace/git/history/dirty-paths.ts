import { type BytePath, isRecord } from '../byte-path.js';
import type { Repository } from '../work-tree.js';

/** Every path with staged, unstaged or untracked work. An untracked repository is one path that ends in a slash. */
export async function dirtyPaths({ git }: Repository): Promise<BytePath[]> {
  const flags = ['--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=none'];
  const paths = (await git.list(['status', ...flags])).map((record) => record.slice('XY '.length));
  return [...new Set(paths)].filter((path) => !isRecord(path)).sort();
}
