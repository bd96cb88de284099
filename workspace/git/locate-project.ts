import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export interface ProjectLocation {
  /** The top of the work tree, or the folder itself outside a repository. */
  readonly top: string;
  /** This work tree's own git directory, or null outside a repository. */
  readonly gitDirectory: string | null;
  /** Where journals and snapshots live: out of reach of `git clean` and `git push`. */
  readonly storeDirectory: string;
}

/** Finds the repository around a folder. It starts no process, since every command needs the answer first. */
export function locateProject(folder: string): ProjectLocation {
  const start = realpathSync(folder);
  for (let top = start; ; top = dirname(top)) {
    const gitDirectory = gitDirectoryOf(top);
    if (gitDirectory) return { top, gitDirectory, storeDirectory: join(gitDirectory, 'fixbook') };
    if (top === dirname(top))
      return { top: start, gitDirectory: null, storeDirectory: join(start, '.fixbook', 'runs') };
  }
}

export function commonDirectoryOf(gitDirectory: string): string {
  const pointer = join(gitDirectory, 'commondir');
  return existsSync(pointer) ? resolve(gitDirectory, readFileSync(pointer, 'utf8').trim()) : gitDirectory;
}

function gitDirectoryOf(folder: string): string | null {
  const dotGit = join(folder, '.git');
  const entry = statSync(dotGit, { throwIfNoEntry: false });
  if (!entry) return null;
  // In a linked work tree or a submodule, .git is a file that points to the directory.
  const pointer = entry.isFile() ? /^gitdir: (.+?)\r?$/m.exec(readFileSync(dotGit, 'utf8'))?.[1] : dotGit;
  const directory = pointer && resolve(folder, pointer);
  return directory && existsSync(join(directory, 'HEAD')) ? directory : null;
}
