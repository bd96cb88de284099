import { createHash } from 'node:crypto';
import type { Files } from '../../../sdk/index.js';
import { type IssueFacts, IssueFile } from './issue-file.js';
import { IssueFolder } from './issue-folder.js';

export interface Unsent {
  readonly id: string;
  /** The id in the other tracker. */
  readonly issue: string;
  readonly facts: IssueFacts;
}

/** Comments and closings that have yet to reach another tracker: a local issue for each issue there. */
export class Outbox {
  readonly #folder: IssueFolder;
  readonly #tracker: string;

  constructor(files: Files, tracker: string) {
    this.#folder = new IssueFolder(files);
    this.#tracker = tracker;
  }

  comment(issue: string, body: string, step: string): void {
    this.#change(issue, (file) => {
      if (!file.facts.comments.some((comment) => comment.step === step)) file.addComment({ step, body });
    });
  }

  close(issue: string, reason: string, step: string): void {
    this.#change(issue, (file) => {
      if (file.facts.unsentClose === null) file.set({ unsent_close: reason, closed_in: step });
    });
  }

  /** What was kept before the config named a repository, under `github`, is also for `github owner/name`. */
  list(): Unsent[] {
    return this.#folder.list().flatMap(({ id, facts }) => {
      const to = facts.unsentTo;
      return to && `${this.#tracker} `.startsWith(`${to.tracker} `) ? [{ id, issue: to.issue, facts }] : [];
    });
  }

  markSent({ id }: Unsent): void {
    this.#folder.remove(id);
  }

  /** Leaves it as an ordinary local issue, and says where. */
  abandon({ id }: Unsent): string {
    const file = this.#folder.read(id);
    if (file) this.#folder.save(id, file.set({ unsent_to: null }));
    return this.#folder.location(id);
  }

  #change(issue: string, edit: (file: IssueFile) => void): void {
    const tracker = this.#tracker;
    const id = `unsent-${issue}-${createHash('sha256').update(tracker).digest('hex').slice(0, 4)}`;
    const file = this.#folder.read(id) ?? IssueFile.blank().set({ title: `Not yet sent to ${issue} in ${tracker}` });
    edit(file.set({ status: 'open', unsent_to: { tracker, issue } }));
    this.#folder.save(id, file);
  }
}
