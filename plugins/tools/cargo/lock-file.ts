import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Calls that overlap share what the first of them found. */
const held = new Map<string, { readonly original: Buffer | undefined; users: number }>();

const bytesOf = (path: string): Buffer | undefined => (existsSync(path) ? readFileSync(path) : undefined);

/** Stable cargo cannot keep its lock file elsewhere, so Cargo.lock is put back as it was, or removed if it is new. */
export async function keepingLockFile<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
  const path = join(root, 'Cargo.lock');
  const hold = held.get(path) ?? { original: bytesOf(path), users: 0 };
  held.set(path, hold);
  hold.users++;
  try {
    return await work();
  } finally {
    if (--hold.users === 0) {
      held.delete(path);
      if (hold.original === undefined) rmSync(path, { force: true });
      else if (!bytesOf(path)?.equals(hold.original)) writeFileSync(path, hold.original);
    }
  }
}
