import type { Json } from '../data/json.js';
import type { Meter, Spending } from '../run/budget.js';
import type { Exec } from './exec.js';
import type { Ownership } from './ownership.js';
import type { Settings } from './settings.js';

/** Where a run works and keeps its records. Enough for code that acts outside any step. */
export interface Workplace {
  /** The absolute path that the action works in: the project, or a call's `in` folder. */
  readonly root: string;
  /** fixbook's own folder for this work tree, which outlives the run. */
  readonly storeDirectory: string;
  /** This run's own folder inside it. */
  readonly runDirectory: string;
  readonly runId: string;
  /** Runs a program, in `root` unless told otherwise. Neither it nor its descendants outlive the call. */
  readonly exec: Exec;
  /** @internal Tells the run's changes from other people's. Without it, all count as the run's. */
  readonly ownership?: Ownership;
}

/** What an action is given besides its input. The sdk declares what the runtime adds to the step's own part. */
export interface ActionContext extends StepContext {}

/** What the engine knows of a step. */
export interface StepContext extends Workplace {
  /** Unique to this step of this run, and the same after `resume`: the key for doing an effect only once. */
  readonly stepKey: string;
  /** Why this step is being run again, or null the first time. After a crash or Ctrl-C, its effect may be done in part. */
  readonly resumedAfter: 'crash' | 'pause' | null;
  /** It paused beside another step, whose pause was shown in place of its own. So nobody has acted on it. */
  readonly wentUnseen?: boolean;
  /** What this step last gave to `remember` before it crashed or paused. */
  readonly remembered: Json | undefined;
  /** The value of `resume --reply`. */
  readonly reply: Json | undefined;
  readonly dryRun: boolean;
  /** After `resume --finish`. No budget holds the run back any more, so an action that spends must not start to. */
  readonly finishing: boolean;
  /** Aborted on Ctrl-C. `exec` already obeys it. */
  readonly signal: AbortSignal;
  /** Journals a value before an effect, so that a second go at this step can tell how far the first came. */
  remember(value: Json): void;
  /** Tells the user something that they must not miss, such as where a removed file was saved. */
  notify(message: string): void;
  /** Counts against the run's budget. */
  spend(amounts: Partial<Record<Meter, number>>): void;
  /** @internal The run's budget, for an action that starts other runs on it. */
  readonly spending: Pick<Spending, 'budget' | 'spent' | 'require'>;
  /** A section of the project's config, validated and with its defaults filled in. */
  settings<Value>(section: Settings<Value>): Value;
}
