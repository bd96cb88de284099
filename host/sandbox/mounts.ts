import type { ExecOptions } from '../../engine/actions/exec.js';

export type Sandbox = NonNullable<ExecOptions['sandbox']>;

/** A name need not be UTF-8, so a path here has one character for each byte. */
export const bytesOf = (path: string | Buffer): string => Buffer.from(path).toString('latin1');

/** The fewest mounts that give a sandbox, each after those that hold it, and whether it is writable. */
export function mountsOf({ writable, readOnly = [] }: Sandbox): Map<string, boolean> {
  const wanted = new Map(writable.map((path) => [bytesOf(path), true]));
  for (const path of readOnly) wanted.set(bytesOf(path), false);
  const mounts = new Map<string, boolean>();
  for (const [path, isWritable] of [...wanted].sort(([one], [other]) => one.length - other.length)) {
    const folders = [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index) || '/');
    const holder = folders.findLast((folder) => mounts.has(folder));
    if (holder && mounts.get(holder) === isWritable) continue;
    // A folder could be renamed with the read-only file in it, and another put in its place. A mount point cannot.
    if (holder && !isWritable)
      for (const folder of folders) if (folder.length > holder.length) mounts.set(folder, true);
    mounts.set(path, isWritable);
  }
  return mounts;
}
