/** What a step is about to write. A change to anything else meanwhile is someone else's. */
export interface Claim {
  /** Files and folders, from the folder that the step works in. Null is all, in every work tree that the run is in. */
  readonly paths: readonly string[] | null;
  /** HEAD, the branches, the stashes and the index. */
  readonly git?: boolean;
  /** The paths are only what an agent says that it wrote. The run's result names whatever else changed meanwhile. */
  readonly reported?: true;
  /** @internal Exactly what the step did to those files, once it has. It stands in for a comparison. */
  readonly wrote?: OwnedEntry['files'];
  /** @internal Where the step takes HEAD. If that has gone anywhere else, what changed in git is not the step's. */
  readonly end?: { readonly head: string; readonly branch: string | null };
}

export const NOTHING: Claim = { paths: [] };
export const EVERYTHING: Claim = { paths: null, git: true };

/** A file or symlink in the store of snapshots. */
export interface StoredFile {
  readonly blob: string;
  /** Git's mode, which tells only files, executables and symlinks apart. */
  readonly mode: string;
  readonly permissions: number;
}

/** What a step itself changed between two snapshots. */
export interface OwnedEntry {
  readonly type: 'owned';
  readonly key: string;
  readonly tree: string;
  readonly before: string;
  /** Missing for a step that is still going, and so never in a journal. */
  readonly after?: string;
  /** Each path has one character for each byte. A side on which there is no such file is left out. */
  readonly files: readonly { readonly path: string; readonly before?: StoredFile; readonly after?: StoredFile }[];
  /** What differs in HEAD, the branches, the stashes and the index is its work too. */
  readonly git: boolean;
  /** Commits and switches of branch, in words, that may be its editor's work and must stay all the same. */
  readonly staying?: readonly string[];
  /** The files that changed too, and count as someone else's only because an agent did not report them. */
  readonly unreported?: readonly string[];
}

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
  /** @internal Up to now. A work tree that has none is wholly the run's. */
  ledger(top: string): Promise<Ledger | undefined>;
}
