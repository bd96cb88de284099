import { type ActionContext, type Claim, EVERYTHING, wording } from '../../sdk/index.js';
import type { ToolCall } from './schemas.js';
import { MOST_CALLS } from './session/transcript.js';

const WRITES = ['edit', 'write', 'delete'];
const LOOKS = /^(read|search|fetch)\b/;

export interface AgentChanges {
  readonly paths: string[];
  /** Completes "changed …", and is empty when nothing did. */
  readonly description: string;
  readonly staying: string[];
}

export interface TurnChanges extends AgentChanges {
  /** The files that are taken for the agent's although none of its calls names them. */
  readonly assumed: string[];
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
    return new Checkpoint(context, await context.snapshots.claim(claim));
  }

  /** Gives up the claim to all that the turn's calls cannot have written. It does nothing if they do not tell. */
  narrowTo(calls: readonly ToolCall[] | undefined): boolean {
    // A shell command, or a tool that is not known, can write anywhere.
    const isTelling = (call: ToolCall): boolean => isNamedWrite(call) || LOOKS.test(call.operation);
    if (!calls || calls.length >= MOST_CALLS || !calls.every(isTelling)) return false;
    this.#context.snapshots.revise({ paths: namedBy(calls), reported: true });
    return true;
  }

  /** Ends a turn, with its calls if they are known. */
  async afterTurn(calls: readonly ToolCall[] | undefined): Promise<TurnChanges> {
    const isKnown = this.narrowTo(calls);
    await this.#context.snapshots.release();
    const changes = await this.changes();
    const named = new Set(namedBy(calls ?? []));
    return { ...changes, assumed: isKnown ? [] : changes.paths.filter((path) => !named.has(path)) };
  }

  async changes(): Promise<AgentChanges> {
    const { snapshots } = this.#context;
    const span = { since: this.snapshot, whose: 'own' } as const;
    const [files, moves] = await Promise.all([snapshots.changes(span), snapshots.moves(span)]);
    const { head_moved, branch_moved, index_changed, staying } = moves;
    const paths = files.map(({ path }) => path);
    const inGit = [head_moved && 'HEAD', branch_moved && 'the branch', index_changed && 'what is staged'];
    return { paths, description: wording.nameSome([...inGit.filter((part) => part !== false), ...paths]), staying };
  }

  /** Goes back to it, even after Ctrl-C, and tells the user how to get back what that removed. */
  async restore(): Promise<void> {
    await this.#context.snapshots.restore(this.snapshot);
  }
}

const isNamedWrite = ({ operation, path }: ToolCall): boolean => WRITES.includes(operation) && path !== '';

const namedBy = (calls: readonly ToolCall[]): string[] => calls.filter(isNamedWrite).map(({ path }) => path);
