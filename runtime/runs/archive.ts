// A run whose work tree is thrown away is packed, and kept with the batch that started it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Registry } from '../../engine/actions/registry.js';
import { own } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { ShelfRecord } from '../../engine/playbook/shelf.js';
import { changesAcross, type FileChange } from '../../workspace/git/snapshots.js';
import { type Header, StoredRun } from './run-store.js';
import { writesOf } from './writes.js';

const CHANGES_FILE = 'changes.json';
const LARGEST_PATCH = 4 * 2 ** 20;

/** What lies between two snapshots. The snapshots themselves hold the whole project, and are left behind. */
interface Change {
  readonly files: FileChange[];
  /** As base64. */
  readonly patch: string;
}

export interface PackedRun {
  readonly id: string;
  readonly started: string;
  readonly playbook: string;
  readonly journal: string;
  /** By `<from> <to>`. */
  readonly changes: Readonly<Record<string, Change>>;
}

export async function pack(run: StoredRun, registry: Registry): Promise<PackedRun> {
  const history = run.history();
  const { snapshots } = history;
  const spans = [{ before: snapshots[0], after: snapshots.at(-1) }, ...writesOf(history, registry)];
  const distinct = new Map(
    spans.flatMap(({ before, after }) => (before && after ? [[`${before} ${after}`, [before, after]] as const] : [])),
  );
  const described = distinct.size > 0 ? await changesAcross(run.place, [...distinct.values()]) : [];
  const changes: Record<string, Change> = {};
  for (const [at, key] of [...distinct.keys()].entries()) {
    const { files, patch } = described[at] as (typeof described)[number];
    if (patch.length <= LARGEST_PATCH) changes[key] = { files, patch: patch.toString('base64') };
  }
  const { started, playbook } = run.header;
  return { id: run.id, started, playbook, journal: readFileSync(run.journalFile, 'utf8'), changes };
}

/** Stores a packed run beside `batch`. */
export function unpack(
  { id, started, playbook, journal, changes }: PackedRun,
  sources: ShelfRecord,
  batch: StoredRun,
  item: Omit<NonNullable<Header['batch']>, 'run'>,
): void {
  const header = { ...batch.header, started, playbook, batch: { run: batch.id, ...item } };
  const run = new StoredRun(batch.store, id, header);
  mkdirSync(run.directory, { recursive: true });
  writeFileSync(run.journalFile, journal, { mode: 0o600 });
  writeFileSync(join(run.directory, CHANGES_FILE), JSON.stringify(changes), { mode: 0o600 });
  batch.store.publish(run, sources, started);
}

export function archivedChange(run: StoredRun, from: string, to?: string): Change {
  const changes: PackedRun['changes'] = JSON.parse(readFileSync(join(run.directory, CHANGES_FILE), 'utf8'));
  const change = own(changes, `${from} ${to}`);
  if (change) return change;
  throw new FixbookError('too-large', `That diff of run ${run.id} was too large to keep.`, {
    hint: `See its commit, on a branch under fixbook/${run.header.batch?.run}/.`,
  });
}
