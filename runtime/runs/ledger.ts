// What a journal says of the changes that a run's own steps made.
import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import type { OwnedEntry } from '../../engine/actions/ownership.js';
import { groupBy } from '../../engine/data/group-by.js';
import type { History } from '../../engine/journal/history.js';
import type { ClaimEntry } from '../../engine/journal/records.js';
import { locateProject } from '../../workspace/git/locate-project.js';
import type { Theirs } from '../../workspace/git/snapshots.js';

export interface GrowingLedger {
  readonly keptSince: number;
  readonly records: OwnedEntry[];
}

/** How the journal names the work tree around a folder. It holds when the project is moved. */
export function treeAround(folder: string, { root }: Pick<Workplace, 'root'>): string {
  return relative(realpathSync(root), locateProject(folder).top) || '.';
}

export function topOf(tree: string, { root }: Pick<Workplace, 'root'>): string {
  return resolve(realpathSync(root), tree);
}

/** Whether release 0.1.0, which kept no ledger, took snapshots in this run. */
export function predatesLedgers({ records }: History): boolean {
  return records.find(({ type }) => type === 'tree' || type === 'ledger')?.type === 'tree';
}

export function ledgersOf(history: History): Map<string, GrowingLedger> {
  const ledgers = new Map<string, GrowingLedger>();
  for (const record of history.records) {
    if (record.type === 'ledger')
      ledgers.set(record.tree, { keptSince: predatesLedgers(history) ? Date.parse(record.at) : 0, records: [] });
    if (record.type === 'owned') ledgers.get(record.tree)?.records.push(record);
  }
  return ledgers;
}

/** The claims of the steps that were writing when the run was killed, or that wait for a person's edit. */
export function openClaims({ records }: History): ClaimEntry[] {
  const open = new Map<string, ClaimEntry>();
  for (const record of records) {
    if (record.type === 'claim') open.set(`${record.key} ${record.before}`, record);
    if (record.type === 'owned') open.delete(`${record.key} ${record.before}`);
  }
  return [...open.values()];
}

/** What has been written under those claims. `theirs` is about the run's own work tree, and `replyFile` may be in any. */
export async function writtenUnder(
  claims: readonly ClaimEntry[],
  place: Workplace,
  theirs?: Theirs,
  replyFile?: string,
): Promise<OwnedEntry[]> {
  const { findOwned } = await import('../../workspace/git/snapshots.js');
  const own = treeAround(place.root, place);
  const found: OwnedEntry[] = [];
  for (const group of groupBy(claims, ({ before }) => before).values()) {
    const tree = group[0]?.tree ?? own;
    const [root, known] = tree === own ? [place.root, theirs] : [topOf(tree, place)];
    if (!existsSync(root)) continue;
    const paths = new Set(known?.paths);
    if (replyFile) paths.add(relative(realpathSync(root), replyFile));
    found.push(...(await findOwned({ ...place, root }, group, { paths, git: known?.git ?? false })));
  }
  return found;
}

/** A run's place, for looking at what the run changed. `more` is what its journal does not have yet. */
export function withLedger(place: Workplace, history: History, more: readonly OwnedEntry[] = []): Workplace {
  const ledgers = ledgersOf(history);
  for (const record of more) ledgers.get(record.tree)?.records.push(record);
  return {
    ...place,
    ownership: {
      claim: async () => undefined,
      revise: () => undefined,
      release: async () => undefined,
      ledger: async (top) => ledgers.get(treeAround(top, place)),
    },
  };
}

/** The same, up to now. A run that is going or was killed may have changed more than it has recorded. */
export async function withLedgerUpToNow(place: Workplace, history: History): Promise<Workplace> {
  return withLedger(place, history, history.stop ? [] : await writtenUnder(openClaims(history), place));
}
