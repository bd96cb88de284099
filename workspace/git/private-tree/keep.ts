// Puts a result that is not merged where it outlives its private tree.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { Secrets } from '../../../engine/data/secrets.js';
import { toText } from '../byte-path.js';
import { commitTree } from '../commit/commit-tree.js';
import { hasIdentity } from '../commit/identity.js';
import type { Git } from '../git-command.js';
import { writeRefs } from '../history/locks.js';
import type { Edit, Version } from '../merge/merge-versions.js';
import { type Difference, side } from '../store/compare.js';
import { type Entry, SYMLINK, unpack } from '../store/entries.js';
import { WorkTree } from '../work-tree.js';
import { savePatch } from './discard.js';
import { carryPushes } from './land.js';
import { atOrigin } from './origin.js';
import { treeWith } from './replay.js';
import { bringObjects, objectsOf } from './repository.js';
import { resultOf, type Sides, withSides } from './sides.js';

export interface Kept {
  branch: string | null;
  commit: string | null;
  left_out: string[];
  patch: string | null;
  saved: string | null;
}

export function keepTree(place: Workplace, path: string, branch: string, message: string): Promise<Kept> {
  return withSides(place, path, async (sides) => {
    const { tree, ours, theirs, base, git } = sides;
    const result = await resultOf(sides);
    const patch = await savePatch(place, { ...tree, result });
    const ignored = side(result.ignored, 'after');
    const saved = ignored.size > 0 ? join(place.runDirectory, `${tree.name}-ignored`) : null;
    if (saved) cpSync(await unpack(ours, ignored), saved, { recursive: true, verbatimSymlinks: true });
    // A branch in another private tree would go with that.
    const { repository } = new WorkTree(atOrigin(place));
    if (!repository) return { branch: null, commit: null, left_out: [], patch, saved };

    // Only the run's edits go in, so one that is tangled with the user's uncommitted work is left to the patch.
    const head = result.head?.head ?? null;
    const { tree: rest, conflicts } = await treeWith(git, ours, head, await asCommitted(sides, result.changes));
    const author = (await hasIdentity({ git })) ? git : git.withConfig('user.name=fixbook', 'user.email=');
    const commit = rest ? await commitTree(author, rest, head, `${new Secrets().hide(message)}\n`) : head;
    const kept = { left_out: theirs.tree.allShown(conflicts), patch, saved };
    if (!commit || commit === base.history?.head) return { branch: null, commit: null, ...kept };
    await bringObjects(repository.git, objectsOf(tree.top), [commit]);
    const ref = `refs/heads/${branch}`;
    await writeRefs(repository, [ref], ['update-ref', '-m', 'fixbook: keep a private work tree', ref, commit]);
    if (head && head !== base.history?.head) await carryPushes(git, repository, head);
    return { branch, commit, ...kept };
  });
}

/** A snapshot has raw bytes, and a commit has them after line-end conversion and clean filters. */
async function asCommitted({ ours, git }: Sides, changes: readonly Difference[]): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const { path, before, after } of changes) {
    const convert = (entry: Entry | undefined): Promise<Version> | undefined =>
      entry && converted(ours.git, git, toText(path), entry);
    edits.push({ path, before: await convert(before), after: await convert(after) });
  }
  return edits;
}

async function converted(store: Git, git: Git, path: string, { mode, blob }: Entry): Promise<Version> {
  const { stdoutBytes } = await store.run(['cat-file', 'blob', blob]);
  const filters = mode === SYMLINK ? '--no-filters' : `--path=${path}`;
  return { mode, blob: await git.text(['hash-object', '-w', '--stdin', filters], stdoutBytes) };
}
