import { FixbookError, preview } from '../../../sdk/index.js';
import type { Draft } from '../backend.js';
import type { TrackerName } from '../settings.js';

export interface Post {
  readonly body: string;
  /** False when anyone at all could have written it. */
  readonly isTrusted: boolean;
}

export interface RemoteIssue extends Post {
  readonly id: string;
  readonly title: string;
  readonly labels: string[];
  readonly state: 'open' | 'claimed' | 'closed';
  readonly location: string;
  readonly mayHaveComments: boolean;
}

/** The plain operations of another tracker. None of them need be safe to repeat, and any may throw a `Setback`. */
export interface Service {
  readonly name: TrackerName;
  /** Tells this tracker from another of its kind, whose ids mean other issues. */
  readonly address: string;
  /** Whether `close` stores the reason. Otherwise it goes in a comment. */
  readonly keepsReason: boolean;
  couldOwn(id: string): boolean;
  /** A label as the tracker can store it. */
  label(label: string): string;
  open(): Promise<RemoteIssue[]>;
  /** Issues, open or closed, that the step may have filed of late. */
  candidatesFor(step: string): Promise<RemoteIssue[]>;
  get(id: string): Promise<RemoteIssue>;
  comments(issue: RemoteIssue): Promise<Post[]>;
  create(draft: Draft): Promise<{ id: string; location: string }>;
  update(issue: RemoteIssue, draft: Draft): Promise<void>;
  claim(issue: RemoteIssue): Promise<void>;
  comment(issue: RemoteIssue, body: string): Promise<void>;
  close(issue: RemoteIssue, reason: string): Promise<void>;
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

export function unknownIssue(id: string, where: string, hint: string): FixbookError {
  return new FixbookError('unknown-issue', `There is no issue ${preview(id)} in ${where}.`, { hint });
}
