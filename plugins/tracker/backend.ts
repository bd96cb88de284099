import type { IssueDraft } from '../../sdk/index.js';

export interface Filed {
  readonly id: string;
  readonly created: boolean;
  readonly location: string;
  readonly tracker: string;
}

export interface OpenIssue {
  readonly id: string;
  readonly key: string | null;
  readonly title: string;
  readonly body: string;
  readonly labels: string[];
  readonly comments: string[];
}

/**
 * Where issues are kept. Text arrives with its secrets hidden. Any call may be made again after a crash: `step` is then
 * the same, and a backend stores it with what it writes, so as to know its own work.
 */
export interface Backend {
  /** Which tracker of its kind it is, where there can be several. */
  readonly address?: string;
  /** Updates the open issue that has the draft's key, or else files a new one. */
  create(draft: IssueDraft, step: string): Promise<Filed>;
  claim(id: string): Promise<void>;
  comment(id: string, body: string, step: string): Promise<void>;
  close(id: string, reason: string, step: string): Promise<void>;
  /** The open issues that have the key, if one is given, and all the labels. */
  find(key: string | undefined, labels: readonly string[]): Promise<OpenIssue[]>;
}
