import { join } from 'node:path';
import { type ActionContext, type Diagnostic, readSource } from '../../../sdk/index.js';
import { LineTrail } from './line-trail.js';
import type { Rename } from './renamed-paths.js';
import { isOutside } from './to-diagnostics.js';

/** How the lines have moved since a snapshot, in the files whose diagnostics are not simply as they were. */
export async function trailsSince(
  since: string,
  {
    before,
    after,
    renames,
  }: { before: readonly Diagnostic[]; after: readonly Diagnostic[]; renames: readonly Rename[] },
  { root, snapshots }: ActionContext,
): Promise<Map<string, LineTrail>> {
  const oldPaths = new Map(renames.map(({ from, to }) => [to, from]));
  const hadErrors = new Set(before.map(({ file }) => file));
  const known = new Set(before.map(({ fingerprint }) => fingerprint));
  const inQuestion = after.filter(({ fingerprint, line, cell }) => line > 0 && !cell && !known.has(fingerprint));
  const trails = new Map<string, LineTrail>();
  for (const file of new Set(inQuestion.map(({ file }) => file))) {
    const oldPath = oldPaths.get(file) ?? file;
    if (file === '' || isOutside(file) || !hadErrors.has(oldPath)) continue;
    const [was, is] = [await snapshots.read(since, oldPath), readSource(join(root, file))()];
    const trail = was && is && LineTrail.between(was.toString(), is.whole);
    if (trail) trails.set(file, trail);
  }
  return trails;
}
