import type { Claim, OwnedEntry } from '../actions/ownership.js';
import type { Json, JsonMap } from '../data/json.js';
import type { Failure, Step, StepDecision } from '../machine/world.js';
import type { PolicyOverrides } from '../playbook/outside-policy.js';
import type { Budget, Spent } from '../run/budget.js';

export const JOURNAL_FORMAT = 2;

export interface StartEntry {
  readonly type: 'start';
  readonly format: number;
  readonly run: string;
  readonly playbook: string;
  /** The name or path that it was asked for by. */
  readonly reference: string;
  readonly inputs: JsonMap;
  /** All policy from outside the playbooks, and the part of it that was given for this run alone. */
  readonly policy: PolicyOverrides;
  readonly set: JsonMap;
  readonly agent: string | null;
  readonly budget: Budget;
  readonly dry_run: boolean;
  /** Someone was there to answer. Older journals do not say. */
  readonly attended?: boolean;
  /** It works in a private work tree. */
  readonly worktree?: true;
}

export interface IntentEntry extends Step {
  readonly type: 'intent';
  readonly action: string;
  readonly input: JsonMap;
  /** What the action says that it is doing. */
  readonly doing?: string;
  /** In a dry run: the write that was skipped, in words. */
  readonly would?: string;
}

export interface ResultEntry {
  readonly type: 'result';
  readonly key: string;
  readonly result?: Json;
  readonly error?: Failure;
  /** In a dry run: the result is a stand-in. */
  readonly assumed?: boolean;
}

export interface PauseEntry {
  readonly type: 'pause';
  readonly reason: string;
  readonly message: string;
  readonly details: JsonMap;
  readonly expects_edits: boolean;
  /** The key of the step whose pause this is. */
  readonly step?: string;
}

export interface EndEntry {
  readonly type: 'end';
  readonly outcome: string;
  readonly exit: number;
  readonly message: string;
  readonly outputs: JsonMap;
  readonly caveat?: string;
  /** Only in format 1: long lists and the middle of a long message are left out. A replay gives them again. */
  readonly abridged?: true;
  /** Why it ended in `error`, when that was no outcome of the playbook's own. */
  readonly error?: { readonly code: string; readonly hint: string | null };
}

/** Says where the run stands, so that whoever follows it from here needs no earlier record. */
export interface ResumeEntry {
  readonly type: 'resume';
  readonly run: string;
  readonly playbook: string;
  readonly budget: Budget;
  readonly spent: Spent;
  /** The playbook's latest `progress` values. */
  readonly progress: JsonMap;
}

/** What `resume --set` and `--finish` changed. It holds for all that comes after it in the journal. */
export interface AmendEntry {
  readonly type: 'amend';
  /** All policy from outside the playbooks from here on, and the changes that were asked for. */
  readonly policy: PolicyOverrides;
  readonly set: JsonMap;
  readonly finish: boolean;
}

/** A step may be writing these from the snapshot `before` on. An `owned` record with the same `before` ends that. */
export interface ClaimEntry extends Pick<Claim, 'reported' | 'wrote' | 'end'> {
  readonly type: 'claim';
  readonly key: string;
  /** The top of the work tree, from the project's root. */
  readonly tree: string;
  readonly before: string;
  /** From that top. Null is all. */
  readonly paths: readonly string[] | null;
  readonly git: boolean;
  /** The run is paused, and a person makes the step's edit. */
  readonly by_hand?: true;
}

export type JournalEntry =
  | ClaimEntry
  | OwnedEntry
  | StartEntry
  | IntentEntry
  | ResultEntry
  | PauseEntry
  | EndEntry
  | ResumeEntry
  | AmendEntry
  | ({ readonly type: 'decision' } & StepDecision)
  /** `in_words`: it wants an `answer`, and not a yes or a no. */
  | ({ readonly type: 'question'; readonly question: string; readonly in_words?: true } & Step)
  | { readonly type: 'answer'; readonly key: string; readonly approved?: boolean; readonly answer?: string }
  /** The action itself asked for the pause, so its effect is not half done. */
  | { readonly type: 'waiting'; readonly key: string }
  | { readonly type: 'note'; readonly key: string; readonly value: Json }
  | { readonly type: 'notice'; readonly message: string }
  | { readonly type: 'spend'; readonly key: string; readonly usd?: number; readonly agent_calls?: number }
  /** The files as the run last knew them. */
  | { readonly type: 'tree'; readonly snapshot: string }
  /** From here on, what the run's steps change in this work tree is recorded. */
  | { readonly type: 'ledger'; readonly tree: string }
  | { readonly type: 'undo'; readonly files: readonly string[] };

/** One line of a journal. `at` is ISO 8601. */
export type JournalRecord = JournalEntry & { readonly at: string };

export type RecordOf<Type extends JournalEntry['type']> = Extract<JournalRecord, { type: Type }>;
