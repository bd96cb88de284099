import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import type { Claim } from '../../engine/actions/ownership.js';
import type { Journal } from '../../engine/journal/journal.js';
import type { ClaimEntry } from '../../engine/journal/records.js';
import { contains } from '../../workspace/files/path-guard.js';
import { locateProject } from '../../workspace/git/locate-project.js';
import type { GrowingLedger } from './ledger.js';

/** The part of a claim that concerns one work tree. */
export type Part = Omit<ClaimEntry, 'type' | 'key' | 'tree' | 'before'>;

const isEmpty = ({ paths, git }: Part): boolean => paths?.length === 0 && !git;

/** One work tree that a run works in: the claims that hold since its latest snapshot, and its ledger. */
export class WatchedTree {
  readonly top: string;
  readonly #root: string;
  readonly #claims = new Map<string, ClaimEntry>();
  #latest: { id: string; at: number } | undefined;

  constructor(
    readonly name: string,
    readonly ledger: GrowingLedger,
    private readonly place: Workplace,
    private readonly journal: Journal,
    private readonly onSnapshot?: (id: string) => void,
  ) {
    this.#root = realpathSync(place.root);
    this.top = locateProject(place.root).top;
  }

  get hasClaims(): boolean {
    return this.#claims.size > 0;
  }

  get latest(): string | undefined {
    return this.#latest?.id;
  }

  /** Milliseconds since the latest snapshot. */
  get age(): number {
    return performance.now() - (this.#latest?.at ?? Number.NEGATIVE_INFINITY);
  }

  /** Nothing, if the claim is about other work trees. */
  partOf(root: string, { paths, git = false, wrote, end }: Claim): Part | undefined {
    const isOwnRoot = root === this.place.root;
    if (!existsSync(this.top) || !(isOwnRoot || existsSync(root))) return undefined;
    if (paths === null) return { paths, git };
    const base = isOwnRoot ? this.#root : realpathSync(root);
    // A write through a symlink changes what it leads to.
    const targets = paths
      .map((path) => resolve(base, path))
      .flatMap((path) => (existsSync(path) ? [path, realpathSync(path)] : path));
    const inside = [...new Set(targets)]
      .filter((path) => contains(this.top, path))
      .map((path) => relative(this.top, path));
    const isHere = isOwnRoot || locateProject(base).top === this.top;
    return isHere || inside.length > 0
      ? { paths: inside, git: git && isHere, ...(isHere && { wrote, end }) }
      : undefined;
  }

  /** Makes this a step's claim, from the latest snapshot on. */
  set(key: string, part: Part): void {
    if (!this.#latest || (isEmpty(part) && !this.#claims.has(key))) return;
    const claim: ClaimEntry = { type: 'claim', key, tree: this.name, before: this.#latest.id, ...part };
    this.#claims.set(key, claim);
    this.journal.append(claim);
  }

  /** Takes a snapshot, and records what was written under the claims. Those that `goesOn` picks hold on from there. */
  async record(goesOn: (key: string) => boolean): Promise<void> {
    if (!existsSync(this.top)) return this.#claims.clear();
    const { findOwned, takeSnapshot } = await import('../../workspace/git/snapshots.js');
    const claims = [...this.#claims.values()];
    const [after, owned] = await Promise.all([takeSnapshot(this.place), findOwned(this.place, claims)]);
    this.#latest = { id: after, at: performance.now() };
    this.onSnapshot?.(after);
    for (const record of owned.map((one) => ({ ...one, after }))) {
      this.ledger.records.push(record);
      this.journal.append(record);
    }
    // A step beside this one may have revised its claim meanwhile.
    const latest = [...this.#claims.values()];
    this.#claims.clear();
    for (const { key, paths, git } of latest) if (goesOn(key)) this.set(key, { paths, git });
  }
}
