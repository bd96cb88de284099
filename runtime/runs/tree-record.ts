import type { Workplace } from '../../engine/actions/action-context.js';
import type { Effect } from '../../engine/actions/define.js';
import type { History } from '../../engine/journal/history.js';
import type { Journal } from '../../engine/journal/journal.js';
import type { ActionCall } from '../../engine/machine/world.js';
import type { Writer } from './writer.js';

/** Writes as quick as this share one snapshot, for as long as the same action follows. */
const QUICK_WRITE_MS = 25;

/** Journals snapshots of the files around a run's writes, for `diff`, `undo` and `resume`. */
export class TreeRecord {
  #started: Promise<void> | undefined;
  #hasActed: boolean;
  /** The action whose writes no snapshot holds yet. */
  #unrecorded: string | undefined;

  constructor(
    private readonly place: Workplace,
    private readonly journal: Journal,
    history: History,
    private readonly writer: Pick<Writer, 'edits'>,
  ) {
    if (history.snapshots.length > 0) this.#started = Promise.resolve();
    this.#hasActed = history.records.some(({ type }) => type === 'result');
  }

  async around<Result>({ name }: ActionCall, effect: Effect, act: () => Promise<Result>): Promise<Result> {
    this.#hasActed = true;
    if (effect === 'write' || (effect === 'measure' && this.writer.edits)) await this.#start();
    // Or a crash in this step would make `resume` take an earlier step's writes for someone else's.
    if (this.#unrecorded !== undefined && this.#unrecorded !== name) await this.#tryToTake();
    if (effect !== 'write') return act();
    const began = performance.now();
    try {
      return await act();
    } finally {
      this.#unrecorded = name;
      if (performance.now() - began > QUICK_WRITE_MS) await this.#tryToTake();
    }
  }

  /** At a pause the files are recorded once any step has seen them, since `resume` will hold the user to them. */
  async atStop(isPause: boolean): Promise<void> {
    if (this.#started && (this.#unrecorded !== undefined || isPause)) await this.#tryToTake();
    else if (isPause && this.writer.edits && this.#hasActed) await this.#tryToTake(true);
  }

  #start(): Promise<void> {
    this.#started ??= this.#take(true).catch((error: unknown) => {
      this.#started = undefined;
      throw error;
    });
    return this.#started;
  }

  /** The write has happened, and its result must be journalled whether or not the files can be recorded. */
  async #tryToTake(isFirst = false): Promise<void> {
    try {
      await this.#take(isFirst);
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
    this.#unrecorded = undefined;
  }
}
