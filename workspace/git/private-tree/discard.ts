import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { patchBetween } from '../store/describe-changes.js';
import { movedTo } from './origin.js';
import { removeTree, removeTreeSoon } from './remove.js';
import { forgetTree, type PrivateTree, treesOf } from './tree-files.js';

export async function discardTrees(
  place: Workplace,
  isChosen: (tree: PrivateTree) => boolean = () => true,
): Promise<void> {
  for (const tree of treesOf(place).filter(isChosen)) {
    await removeTreeSoon(tree.home);
    forgetTree(place, tree);
  }
  // Where a run that began under the first release listed its copies.
  const list = join(place.runDirectory, 'throwaways');
  const copies = fs.existsSync(list) ? fs.readFileSync(list, 'utf8').split('\n') : [];
  for (const copy of copies.filter((path) => /\/fixbook-throwaway-\w+$/.test(path))) await removeTree(copy);
  fs.rmSync(list, { force: true });
}

/** Writes what has changed in a private tree beside the journal. Gives the file, unless nothing has. */
export async function savePatch(place: Workplace, { name, top, start, result }: PrivateTree): Promise<string | null> {
  if (!start || !fs.existsSync(top)) return null;
  const patch = await patchBetween(movedTo(place, top), { since: start.ours, until: result?.snapshot });
  if (patch.length === 0) return null;
  const file = join(place.runDirectory, `${name}.patch`);
  fs.writeFileSync(file, patch, { mode: 0o600 });
  return file;
}

/** Removes the trees of a run that is given up. A person may have worked in them, so it gives patches of what they held. */
export async function abandonTrees(place: Workplace): Promise<string[]> {
  const patches: (string | null)[] = [];
  for (const tree of treesOf(place)) patches.push(await savePatch(place, tree));
  await discardTrees(place);
  return patches.filter((file) => file !== null);
}
