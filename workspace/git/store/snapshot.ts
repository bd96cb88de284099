import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import type { BytePath } from '../byte-path.js';
import type { History } from '../history/read-history.js';

const VERSION = 1;

/** What a snapshot knows besides its two indexes. */
export interface Manifest {
  readonly takenAt: number;
  /** The ignore rules at the time and, if they differed, at the start of the run. Either one excludes a file. */
  readonly rules: readonly string[];
  /** The file that `core.excludesFile` named when the run began. */
  readonly globalIgnore: string;
  readonly ignoreFiles: readonly BytePath[];
  /** Submodules and other repositories inside the work tree. */
  readonly nested: readonly BytePath[];
  /** Paths that count although the rules exclude them, and where there was no file. */
  readonly absent: readonly BytePath[];
  /** Stands for all that decides which ignored files count. While it is the same, that need not be worked out. */
  readonly coverage: string;
  /** The permissions of most plain files. */
  readonly usualPermissions: number;
  /** The files and folders whose permissions do not follow from the usual ones. A folder's path ends in a slash. */
  readonly permissions: ReadonlyMap<BytePath, number>;
  /** Null outside a repository. */
  readonly history: History | null;
}

export interface Snapshot extends Manifest {
  readonly id: string;
  /** A private index of every file: its content, and the stat data by which git sees that it is unchanged. */
  readonly filesIndex: string;
  /** A copy of the user's index. */
  readonly userIndex: string;
}

export function indexesIn(folder: string): Pick<Snapshot, 'filesIndex' | 'userIndex'> {
  return { filesIndex: join(folder, 'files.index'), userIndex: join(folder, 'user.index') };
}

export function writeManifest(folder: string, manifest: Manifest): void {
  const stored = { version: VERSION, ...manifest, permissions: [...manifest.permissions] };
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(stored));
}

export function readSnapshot(id: string, folder: string): Snapshot {
  try {
    const stored = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    if (stored.version !== VERSION) throw new Error(`its format is ${stored.version}, not ${VERSION}`);
    return { ...stored, id, ...indexesIn(folder), permissions: new Map(stored.permissions) };
  } catch (cause) {
    throw new FixbookError('bad-snapshot', `The snapshot in ${folder} cannot be read: ${(cause as Error).message}`, {
      hint: 'Use the version of fixbook that took it, or delete that folder.',
      cause,
    });
  }
}
