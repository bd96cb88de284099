import { type BytePath, foldersOf } from '../../../workspace/git/byte-path.js';

/** Paths here are absolute and real. */
export interface Mount {
  readonly path: BytePath;
  readonly isWritable: boolean;
}

export interface Layout {
  readonly workTree: Mount;
  /** Writable even where git ignores them. */
  readonly opened: readonly BytePath[];
  readonly ignored: readonly BytePath[];
  /** Read-only, whatever is opened. The work tree itself may lie in one, as a batch's does in the git directory. */
  readonly locked: readonly BytePath[];
}

/** The fewest mounts that give a layout, each after those that hold it. */
export function mountsOf({ workTree, opened, ignored, locked }: Layout): Mount[] {
  const firm = new Map<BytePath, boolean>([[workTree.path, true], ...locked.map((path) => [path, false] as const)]);
  const open = opened.filter((path) => path !== workTree.path && firm.get(nearest(path, firm) ?? '') !== false);
  const openInside = new Set(open.filter((path) => path.startsWith(`${workTree.path}/`)));
  const wanted = new Map<BytePath, boolean>([[workTree.path, workTree.isWritable]]);
  for (const path of open) wanted.set(path, true);
  for (const path of ignored) if (!nearest(path, openInside)) wanted.set(path, false);
  for (const path of locked) wanted.set(path, false);

  const mounts = new Map<BytePath, boolean>();
  for (const [path, isWritable] of [...wanted].sort(([one], [other]) => one.length - other.length)) {
    const holder = nearest(path, mounts);
    if (holder && mounts.get(holder) === isWritable) continue;
    // A folder could be renamed with the read-only file in it, and another put in its place. A mount point cannot.
    if (holder && !isWritable) {
      for (const folder of foldersOf(path)) if (folder.length > holder.length) mounts.set(folder, true);
    }
    mounts.set(path, isWritable);
  }
  return [...mounts].map(([path, isWritable]) => ({ path, isWritable }));
}

/** The path itself or the innermost folder above it, among those given. */
function nearest(path: BytePath, among: { has(path: BytePath): boolean }): BytePath | undefined {
  return [...foldersOf(path), path].findLast((one) => among.has(one));
}
