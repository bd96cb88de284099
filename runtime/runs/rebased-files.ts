import type { Workplace } from '../../engine/actions/action-context.js';
import { isMap } from '../../engine/data/json.js';
import type { History } from '../../engine/journal/history.js';
import type { RebaseResult } from '../../plugins/git/rebase.js';
import { changesBetween } from '../../workspace/git/snapshots.js';

/** Other people's changes that came in during a run. `shared` are in files that the run had edited too. */
export async function broughtByRebases(
  place: Workplace,
  { steps, snapshots: [first] }: History,
): Promise<{ spared: string[]; shared: string[] }> {
  const [spared, shared] = [new Set<string>(), new Set<string>()];
  for (const { intent, note } of steps.values()) {
    if (intent?.action !== 'git.rebase' || !isMap(note) || !first) continue;
    const edited = new Set(
      (await changesBetween(place, first, String(note.snapshot), 'own')).files.map(({ path }) => path),
    );
    for (const path of (note.result as RebaseResult).files)
      (edited.has(path) && !spared.has(path) ? shared : spared).add(path);
  }
  return { spared: [...spared], shared: [...shared] };
}
