import type { Json, JsonMap } from '../data/json.js';

/** A step in a run's journal. It has no result if it failed or was killed. */
export interface PastStep {
  /** Without the plugin's name. */
  readonly action: string;
  readonly input: JsonMap;
  readonly result: Json | undefined;
  /** What it last gave to `context.remember`. */
  readonly remembered: Json | undefined;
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
  /** It tried to fix something, so the report shows it even if it changed nothing. */
  readonly attempt?: { readonly changedNothing: boolean };
}

/** A run whose files `undo` has just put back. */
export interface UndoneRun {
  /** Those that it took with one plugin's actions. */
  readonly steps: readonly PastStep[];
  readonly files: readonly string[];
}
