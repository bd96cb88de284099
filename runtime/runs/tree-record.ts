import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import type { Workplace } from '../../engine/actions/action-context.js';
import type { Effect } from '../../engine/actions/define.js';
import { type Claim, EVERYTHING, NOTHING, type Ownership } from '../../engine/actions/ownership.js';
import { Pause } from '../../engine/actions/pause.js';
import type { History } from '../../engine/journal/history.js';
import type { Journal } from '../../engine/journal/journal.js';
import type { ActionCall } from '../../engine/machine/world.js';
import { recordStartSnapshot } from '../../workspace/git/store/start-snapshot.js';
import { type GrowingLedger, ledgersOf, predatesLedgers, topOf, treeAround } from './ledger.js';
import { WatchedTree } from './watched-tree.js';
import type { Writer } from './writer.js';

/** Writes as quick as this share their snapshots, for as long as the same action follows. */
const QUICK_WRITE_MS = 25;

/** Journals what each of a run's steps changes, with snapshots around it, for restores, commits, `diff` and `undo`. */
export class TreeRecord {
  readonly #own: WatchedTree;
  readonly #trees = new Map<string, WatchedTree>();
  /** The work trees whose ledgers the journal has. */
  readonly #journalled: Set<string>;
  readonly #writing = new Set<string>();
  readonly #inTurn = pLimit(1);
  #isStarted: boolean;
  #hasActed: boolean;
  /** The action whose writes no snapshot holds yet. */
  #unrecorded: string | undefined;
  /** The step that waits for a person to make its edit. */
  #handedOver: string | undefined;

  constructor(
    private readonly place: Workplace,
    private readonly journal: Journal,
    private readonly history: History,
    private readonly writer: Pick<Writer, 'edits'>,
  ) {
    this.#isStarted = history.snapshots.length > 0;
    this.#hasActed = history.records.some(({ type }) => type === 'result');
    const ledgers = ledgersOf(history);
    this.#journalled = new Set(ledgers.keys());
    const name = treeAround(place.root, place);
    this.#own = new WatchedTree(name, ledgers.get(name) ?? this.#newLedger(), place, journal, (id) => this.#taken(id));
    this.#trees.set(name, this.#own);
    for (const [other, ledger] of ledgers) this.#watch(other, ledger);
  }

  /** The files that changed during an agent's turn, and that it did not say it wrote. */
  get unreported(): string[] {
    const records = [...this.#trees.values()].flatMap(({ ledger }) => ledger.records);
    return [...new Set(records.flatMap(({ unreported = [] }) => unreported))];
  }

  async around<Result>(call: ActionCall, effect: Effect, act: () => Promise<Result>): Promise<Result> {
    const { key, name, action, input } = call;
    const isElsewhere = call.directory !== '.';
    const root = isElsewhere ? resolve(this.place.root, call.directory) : this.place.root;
    const claim = effect === 'write' ? (action.claims?.(input) ?? EVERYTHING) : NOTHING;
    this.#hasActed = true;
    await this.#inTurn(async () => {
      if (!this.#isStarted && (effect === 'write' || (effect === 'measure' && this.writer.edits)))
        await this.#take(this.#own);
      if (isElsewhere && existsSync(root)) this.#enter(treeAround(root, this.place));
      // Or a crash in this step would make `resume` take an earlier step's writes for someone else's.
      if (this.#unrecorded !== undefined && this.#unrecorded !== name) await this.#tryToRecord();
      this.#writing.add(key);
      if (claim.paths?.length === 0 && !claim.git) return;
      await this.#claim(key, root, claim, (tree) => tree.age < QUICK_WRITE_MS || this.#unrecorded === name);
    });
    const began = performance.now();
    try {
      return await act();
    } catch (error) {
      if (error instanceof Pause && error.expectsEdits) this.#handedOver = key;
      throw error;
    } finally {
      this.#writing.delete(key);
      if (effect === 'write' && [...this.#trees.values()].some(({ hasClaims }) => hasClaims)) {
        this.#unrecorded = name;
        if (performance.now() - began > QUICK_WRITE_MS) await this.#inTurn(() => this.#tryToRecord());
      }
    }
  }

  ownershipOf({ key }: ActionCall): Ownership {
    return {
      claim: (root, claim) =>
        this.#inTurn(async () => {
          const trees = await this.#claim(key, root, claim, () => false);
          return trees.find(({ name }) => name === treeAround(root, this.place))?.latest;
        }),
      revise: (root, claim) => {
        for (const tree of this.#trees.values())
          tree.set(key, { paths: [], git: false, ...tree.partOf(root, claim), reported: claim.reported });
      },
      release: () => this.#inTurn(() => this.#record(key)),
      ledger: (top) =>
        this.#inTurn(async () => {
          await this.#record();
          return this.#trees.get(treeAround(top, this.place))?.ledger;
        }),
    };
  }

  /** At a pause the files are recorded once any step has seen them, since `resume` will compare them. */
  atStop(stop: unknown): Promise<void> {
    return this.#inTurn(async () => {
      await this.#tryToRecord();
      if (!(stop instanceof Pause) || !(this.#isStarted || (this.writer.edits && this.#hasActed))) return;
      const key = stop.expectsEdits ? this.#handedOver : undefined;
      await this.#reporting(async () => {
        for (const tree of key === undefined ? [this.#own] : this.#trees.values()) {
          await this.#take(tree);
          if (key !== undefined) tree.set(key, { paths: null, git: false, by_hand: true });
        }
      });
    });
  }

  /** Gives the work trees that the claim concerns. */
  async #claim(
    key: string,
    root: string,
    claim: Claim,
    isFresh: (tree: WatchedTree) => boolean,
  ): Promise<WatchedTree[]> {
    const concerned: WatchedTree[] = [];
    for (const tree of this.#trees.values()) {
      const part = tree.partOf(root, claim);
      if (!part) continue;
      if (tree.latest === undefined || !isFresh(tree)) await this.#take(tree, key);
      tree.set(key, part);
      concerned.push(tree);
    }
    return concerned;
  }

  async #record(ended?: string): Promise<void> {
    for (const tree of this.#trees.values()) if (tree.hasClaims) await this.#take(tree, ended);
    this.#unrecorded = undefined;
  }

  #take(tree: WatchedTree, ended?: string): Promise<void> {
    this.#enter(tree.name);
    return tree.record((key) => key !== ended && this.#writing.has(key));
  }

  #tryToRecord(): Promise<void> {
    return this.#reporting(() => this.#record());
  }

  /** The write has happened, and its result must be journalled whether or not the files can be recorded. */
  async #reporting(record: () => Promise<void>): Promise<void> {
    try {
      await record();
    } catch (error) {
      const message = `The files could not be recorded, so \`diff\` and \`undo\` may miss the last step: ${(error as Error).message}`;
      this.journal.append({ type: 'notice', message });
    }
  }

  #taken(snapshot: string): void {
    if (!this.#isStarted) recordStartSnapshot(this.place, snapshot);
    this.#isStarted = true;
    this.journal.append({ type: 'tree', snapshot });
  }

  #enter(name: string): void {
    this.#watch(name, this.#newLedger());
    if (!this.#journalled.has(name)) this.journal.append({ type: 'ledger', tree: name });
    this.#journalled.add(name);
  }

  #watch(name: string, ledger: GrowingLedger): void {
    const root = topOf(name, this.place);
    if (this.#trees.has(name) || !existsSync(root)) return;
    this.#trees.set(name, new WatchedTree(name, ledger, { ...this.place, root }, this.journal));
  }

  #newLedger(): GrowingLedger {
    return { keptSince: predatesLedgers(this.history) ? Date.now() : 0, records: [] };
  }
}
