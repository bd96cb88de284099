import { type ActionContext, type Claim, EVERYTHING } from '../../sdk/index.js';
import { changesBetween, claimedSnapshot, restoreSnapshot, stayingSince } from '../../workspace/git/snapshots.js';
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

export interface TurnChanges extends AgentChanges {
  /** The files that are taken for the agent's although none of its calls names them. */
  readonly assumed: string[];
  readonly staying: string[];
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

  /** Gives up the claim to all that the turn's calls cannot have written. It does nothing if they do not tell. */
  narrowTo(calls: readonly ToolCall[] | undefined): boolean {
    // A shell command, or a tool that is not known, can write anywhere.
    const isTelling = (call: ToolCall): boolean => isNamedWrite(call) || LOOKS.test(call.operation);
    if (!calls || calls.length >= MOST_CALLS || !calls.every(isTelling)) return false;
    this.#context.ownership?.revise(this.#context.root, { paths: namedBy(calls) });
    return true;
  }

  /** Ends a turn, with its calls if they are known. */
  async afterTurn(calls: readonly ToolCall[] | undefined): Promise<TurnChanges> {
    const isKnown = this.narrowTo(calls);
    await this.#context.ownership?.release();
    const [changes, staying] = await Promise.all([this.changes(), stayingSince(this.#context, this.snapshot)]);
    const named = new Set(namedBy(calls ?? []));
    return { ...changes, staying, assumed: isKnown ? [] : changes.paths.filter((path) => !named.has(path)) };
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

const namedBy = (calls: readonly ToolCall[]): string[] => calls.filter(isNamedWrite).map(({ path }) => path);
