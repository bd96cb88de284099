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
    const { files, head_moved, branch_moved, index_changed } = await changesBetween(this.#context, this.snapshot);
    const paths = files.map(({ path }) => path);
    const inGit = [head_moved && 'HEAD', branch_moved && 'the branch', index_changed && 'what is staged'];
    return { paths, description: nameSome([...inGit.filter((part) => part !== false), ...paths]) };
  }

  /** Goes back to it, even after Ctrl-C, and tells the user how to get back what that removed. */
  async restore(): Promise<void> {
    const { recover } = await restoreSnapshot(this.#context, this.snapshot);
    if (recover) this.#context.notify(recover);
  }
}
