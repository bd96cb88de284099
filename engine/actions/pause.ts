import type { JsonMap } from '../data/json.js';

const BRAND = Symbol.for('fixbook.pause');

export interface PauseOptions {
  /** Facts for whoever takes the run up again. They become the paused run's `outputs`. */
  readonly details?: JsonMap;
  /** The run waits for someone to edit the files, so `resume` accepts the tree as it finds it. */
  readonly expectsEdits?: boolean;
  /** The action's effect may be done in part, so `resume` takes it up as after a crash. */
  readonly midway?: boolean;
}

/** Thrown by an action to stop the run with exit 3. `resume` runs that action again. `on_error` does not catch it. */
export class Pause extends Error {
  override readonly name = 'Pause';
  readonly reason: string;
  readonly details: JsonMap;
  readonly expectsEdits: boolean;
  readonly midway: boolean;
  /** @internal The key of the step that waits. Of several that pause at once, only one is shown. */
  step?: string;

  constructor(
    reason: string,
    message: string,
    { details = {}, expectsEdits = false, midway = false }: PauseOptions = {},
  ) {
    super(message);
    this.reason = reason;
    this.details = details;
    this.expectsEdits = expectsEdits;
    this.midway = midway;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): value is Pause {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

export function interruption(): Pause {
  return new Pause('interrupted', 'Interrupted.');
}
