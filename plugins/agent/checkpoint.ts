import type { ActionContext } from '../../engine/actions/action-context.js';
import { type Claim, EVERYTHING } from '../../engine/actions/ownership.js';
import { changesBetween, claimedSnapshot, restoreSnapshot } from '../git/snapshots.js';
import { nameSome } from './result.js';
import type { ToolCall } from './schemas.js';
import { MOST_CALLS } from './session/transcript.js';

const WRITES = ['edit', 'write', 'delete'];
const LOOKS = /^(read|search|fetch)\b/;

export interface AgentChanges {
  readonly paths: string[];
  /** Completes "changed …", and is empty when nothing did. */
  readonly description: string;
}

/** The work tree as it was at one moment of an attempt. */
export class Checkpoint {
  readonly snapshot: string;
  readonly #context: ActionContext;

  constructor(context: ActionContext, snapshot: string) {
    this.snapshot = snapshot;
    this.#context = context;
  }

  /** Until the agent has said what it did, everything may be its work. */
  static async take(context: ActionContext, claim: Claim = EVERYTHING): Promise<Checkpoint> {
    return new Checkpoint(context, await claimedSnapshot(context, claim));
  }

  /** Ends a turn. `assumed` are the files that are taken for the agent's although none of its calls names them. */
  async afterTurn(calls: readonly ToolCall[]): Promise<AgentChanges & { assumed: string[] }> {
    const { ownership, root } = this.#context;
    const named = new Set(calls.filter(isNamedWrite).map(({ path }) => path));
    // A shell command, or a tool that is not known, can write anywhere.
    const tellAll =
      calls.length > 0 &&
      calls.length < MOST_CALLS &&
      calls.every((call) => isNamedWrite(call) || LOOKS.test(call.operation));
    if (tellAll) ownership?.revise(root, { paths: [...named] });
    await ownership?.release();
    const changes = await this.changes();
    return { ...changes, assumed: tellAll ? [] : changes.paths.filter((path) => !named.has(path)) };
  }

  async changes(): Promise<AgentChanges> {
    const { files, head_moved, branch_moved, index_changed } = await changesBetween(
      this.#context,
      this.snapshot,
      undefined,
      'own',
    );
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

const isNamedWrite = ({ operation, path }: ToolCall): boolean => WRITES.includes(operation) && path !== '';
