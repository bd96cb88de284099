import type { JSONSchema } from 'json-schema-to-ts';
import type { ActionContext } from '../engine/actions/action-context.js';
import type { JsonMap } from '../engine/data/json.js';

/** An issue tracker. fixbook makes its operations safe to repeat, and keeps what cannot reach it in local files. */
export interface Tracker {
  readonly name: string;
  /** Its own keys of the config's `tracker`. */
  readonly settings?: Readonly<Record<string, JSONSchema>>;
  /** Called for each step. `settings` is the config's `tracker`, and `timeoutMs` the longest wait for one answer. */
  connect(
    context: ActionContext,
    settings: JsonMap & { readonly timeoutMs: number },
  ): TrackerService | Promise<TrackerService>;
}

export const defineTracker = (tracker: Tracker): Tracker => tracker;

export interface IssueDraft {
  readonly title: string;
  readonly body: string;
  readonly type: string;
  readonly priority: number;
  readonly labels: string[];
  readonly key: string | null;
}

/** A body must come back as it was given, since it ends in fixbook's marker. */
export interface TrackerPost {
  readonly body: string;
  /** False when anyone at all could have written it. */
  readonly isTrusted: boolean;
}

export interface TrackerIssue extends TrackerPost {
  readonly id: string;
  readonly title: string;
  readonly labels: string[];
  readonly state: 'open' | 'claimed' | 'closed';
  readonly location: string;
  /** False spares asking for them. */
  readonly mayHaveComments?: boolean;
}

/** The plain operations of another tracker. None of them need be safe to repeat, and any may throw a `Setback`. */
export interface TrackerService {
  /** Tells this tracker from another of its kind, whose ids mean other issues. */
  readonly address: string;
  /** Whether `close` stores the reason. Otherwise it goes in a comment. */
  readonly keepsReason?: boolean;
  /** Whether an id has the form of its own. */
  couldOwn(id: string): boolean;
  /** A label as the tracker can store it. */
  label?(label: string): string;
  open(): Promise<TrackerIssue[]>;
  /** Issues, open or closed, that the step may have filed of late. */
  candidatesFor(step: string): Promise<TrackerIssue[]>;
  /** For an id that names none, it throws a `FixbookError` with the code `unknown-issue`. */
  get(id: string): Promise<TrackerIssue>;
  comments(issue: TrackerIssue): Promise<TrackerPost[]>;
  create(draft: IssueDraft): Promise<{ id: string; location: string }>;
  update(issue: TrackerIssue, draft: IssueDraft): Promise<void>;
  claim(issue: TrackerIssue): Promise<void>;
  comment(issue: TrackerIssue, body: string): Promise<void>;
  close(issue: TrackerIssue, reason: string): Promise<void>;
}

/**
 * `down`: nothing will work for now. `flaky`: the request may or may not have arrived. `limited`: wait `waitMs`.
 * `refused`: the tracker works, but will not take this one request.
 */
type SetbackKind = 'down' | 'flaky' | 'limited' | 'refused';

/** The tracker did not do what was asked, through no fault of the playbook's. */
export class Setback extends Error {
  constructor(
    readonly kind: SetbackKind,
    message: string,
    readonly waitMs = 0,
  ) {
    super(message);
  }
}
