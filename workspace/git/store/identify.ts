import type { Workplace } from '../../../engine/actions/action-context.js';
import { digest, withStore } from './store.js';

/** Stands for a snapshot's files. `git write-tree` would do, but it rewrites the index and stores every folder. */
export function treeOf(place: Workplace, id: string): Promise<string> {
  return withStore(place, async (store) => {
    const entries = await store.git.withIndex(store.load(id).filesIndex).list(['ls-files', '--stage', '-z']);
    return digest(entries.join('\0'));
  });
}
