import type { ActionContext } from '../../engine/actions/action-context.js';
import { changesBetween, restoreSnapshot, takeSnapshot } from '../git/snapshots.js';
import { nameSome } from './result.js';

/** The work tree as it was at one moment of an attempt. */
export class Checkpoint {
  readonly snapshot: string;
  readonly #context: ActionContext;

  constructor(context: ActionContext, snapshot: string) {
    this.snapshot = snapshot;
    this.#context = context;
  }

  static async take(context: ActionContext): Promise<Checkpoint> {
    return new Checkpoint(context, await takeSnapshot(context));
  }

  /** `description` completes "changed …", and is empty when nothing did. */
  async changes(): Promise<{ paths: string[]; description: string }> {
    const { files, head_moved } = await changesBetween(this.#context, this.snapshot);
    const paths = files.map(({ path }) => path);
    return { paths, description: nameSome(head_moved ? ["git's HEAD", ...paths] : paths) };
  }

  /** Goes back to it, even after Ctrl-C, and tells the user how to get back what that removed. */
  async restore(): Promise<void> {
    const { exec, notify } = this.#context;
    const { recover } = await restoreSnapshot(
      { ...this.#context, exec: (argv, options) => exec(argv, { ...options, interruptible: false }) },
      this.snapshot,
    );
    if (recover) notify(recover);
  }
}
