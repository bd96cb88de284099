import type { Workplace } from '../../engine/actions/action-context.js';
import type { Journal } from '../../engine/journal/journal.js';

/** A write that took less than this is not worth a snapshot of its own. A later one covers it. */
const QUICK_WRITE_MS = 25;

/** Journals snapshots of the files around a run's writes, for `diff`, `undo` and `resume`. */
export class TreeRecord {
  #started: Promise<void> | undefined;
  #isStale = false;

  constructor(
    private readonly place: Workplace,
    private readonly journal: Journal,
    hasStarted: boolean,
  ) {
    if (hasStarted) this.#started = Promise.resolve();
  }

  async aroundWrite<Result>(write: () => Promise<Result>): Promise<Result> {
    this.#started ??= this.#take(true).catch((error: unknown) => {
      this.#started = undefined;
      throw error;
    });
    await this.#started;
    const began = performance.now();
    try {
      return await write();
    } finally {
      this.#isStale = true;
      if (performance.now() - began > QUICK_WRITE_MS) await this.#tryToTake();
    }
  }

  /** At a pause the files are always recorded, since `resume` will hold the user to them. */
  async atStop(isPause: boolean): Promise<void> {
    if (this.#started && (this.#isStale || isPause)) await this.#tryToTake();
  }

  /** The write has happened, and its result must be journalled whether or not the files can be recorded. */
  async #tryToTake(): Promise<void> {
    try {
      await this.#take(false);
    } catch (error) {
      const message = `The files could not be recorded, so \`diff\` and \`undo\` may miss the last step: ${(error as Error).message}`;
      this.journal.append({ type: 'notice', message });
    }
  }

  async #take(isFirst: boolean): Promise<void> {
    const { recordStartSnapshot, takeSnapshot } = await import('../../plugins/git/snapshots.js');
    const snapshot = await takeSnapshot(this.place);
    if (isFirst) recordStartSnapshot(this.place, snapshot);
    this.journal.append({ type: 'tree', snapshot });
    this.#isStale = false;
  }
}
