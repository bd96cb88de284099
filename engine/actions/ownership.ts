import type { OwnedEntry } from '../journal/records.js';

/** What a step is about to write. A change to anything else meanwhile is someone else's. */
export interface Claim {
  /** Files and folders, from the folder that the step works in. Null is all, in every work tree that the run is in. */
  readonly paths: readonly string[] | null;
  /** HEAD, the branches, the stashes and the index. */
  readonly git?: boolean;
}

export const NOTHING: Claim = { paths: [] };
export const EVERYTHING: Claim = { paths: null, git: true };

/** What a run's own steps have changed in one work tree. */
export interface Ledger {
  /** It says nothing of a snapshot that is older than this, as one of a run begun by release 0.1.0 is. */
  readonly keptSince: number;
  readonly records: readonly OwnedEntry[];
}

/** One step's access to the ledgers of its run. `root` is the folder that a claim's paths start from. */
export interface Ownership {
  /** From now on the step claims this, and no more. Gives a snapshot of now, if it took one of `root`. */
  claim(root: string, claim: Claim): Promise<string | undefined>;
  /** Corrects the last claim, for all the time since it was made. */
  revise(root: string, claim: Claim): void;
  /** Records what has changed under the claim, and ends it. */
  release(): Promise<void>;
  /** Up to now. A work tree that has none is wholly the run's. */
  ledger(top: string): Promise<Ledger | undefined>;
}
