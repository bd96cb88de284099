import type { Workplace } from '../../engine/actions/action-context.js';
import type { Registry } from '../../engine/actions/registry.js';
import type { History } from '../../engine/journal/history.js';
import { changedPaths } from '../../workspace/git/snapshots.js';
import { recallAll } from './past-steps.js';

/** Other people's changes that came in during a run. `shared` are in files that the run had edited too. */
export async function broughtIn(
  place: Workplace,
  history: History,
  registry: Registry,
): Promise<{ spared: string[]; shared: string[] }> {
  const [first] = history.snapshots;
  const [spared, shared] = [new Set<string>(), new Set<string>()];
  for (const { broughtIn: theirs } of recallAll(history, registry)) {
    if (!theirs || !first) continue;
    const edited = new Set(await changedPaths(place, { since: first, until: theirs.since, whose: 'own' }));
    for (const path of theirs.files) (edited.has(path) && !spared.has(path) ? shared : spared).add(path);
  }
  return { spared: [...spared], shared: [...shared] };
}
