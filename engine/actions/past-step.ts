import type { Json, JsonMap } from '../data/json.js';

/** A step in a run's journal. It has no result if it failed or was killed. */
export interface PastStep {
  /** Without the plugin's name. */
  readonly action: string;
  readonly input: JsonMap;
  readonly result: Json | undefined;
  /** What it last gave to `context.remember`. */
  readonly remembered: Json | undefined;
  /** As `run.agent`, where an attempt is to be put into words. */
  readonly agent?: string | null;
}

/** What a past step means for `resume`, `undo` and the report, beyond the files that it changed. */
export interface Recollection {
  /** The run relies on these files, so `resume` asks when one has changed. */
  readonly read?: readonly string[];
  /** The id of a snapshot that it took. */
  readonly took?: string;
  /** It went back to a snapshot, with the files or only with the index and HEAD. */
  readonly restored?: { readonly snapshot: string; readonly files: boolean };
  /** Other people's changes that it brought in after the snapshot `since`. `undo` leaves them. */
  readonly broughtIn?: { readonly since: string; readonly files: readonly string[] };
  /** It tried to fix something, so `explain` and the report show it even if it changed nothing. */
  readonly attempt?: {
    readonly changedNothing: boolean;
    /** A few words each. By default, the names of the state and of the action. */
    readonly what?: string;
    readonly by?: string;
    /** Why it came to nothing, where that needs no playbook to judge it. */
    readonly why?: string;
    /** It applied a ready-made change. Right after an attempt is undone, that is taken for a piece of the attempt. */
    readonly ready?: boolean;
  };
}

/** A run whose files `undo` has just put back. */
export interface UndoneRun {
  /** Those that it took with one plugin's actions. */
  readonly steps: readonly PastStep[];
  readonly files: readonly string[];
}
