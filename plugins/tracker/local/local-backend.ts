import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { type ActionContext, Files, FixbookError, type IssueDraft, wording } from '../../../sdk/index.js';
import type { Backend, OpenIssue } from '../backend.js';
import { type IssueFacts, IssueFile, type RemoteAddress } from './issue-file.js';
import { fileNameOf, IssueFolder } from './issue-folder.js';

const SLUG_LENGTH = 40;
const SHORTEST_SUFFIX = 4;

/** Open issues are files in the project, and closed ones move out of it. No method awaits, so none interleave. */
export class LocalBackend implements Backend {
  readonly #open: IssueFolder;
  readonly #store: Files;

  constructor({ files, storeDirectory }: ActionContext) {
    this.#open = new IssueFolder(files);
    this.#store = new Files(storeDirectory);
  }

  async create(draft: IssueDraft, step: string): ReturnType<Backend['create']> {
    const { title, body, type, priority, labels, key } = draft;
    const match = key === null ? undefined : this.#open.list().find(({ facts }) => facts.key === key);
    const id = match?.id ?? this.#newId(title, step);
    const issue =
      this.#open.read(id) ??
      IssueFile.blank().set({
        ...{ title, status: 'open', type, priority, labels },
        ...(key === null ? {} : { key }),
        ...{ filed: now(), filed_in: step },
      });
    this.#open.save(id, issue.set({ title, labels }).setBody(body));
    return { id, created: issue.facts.filedIn === step, location: this.#open.location(id), tracker: 'local' };
  }

  async claim(id: string): Promise<void> {
    const issue = this.#open.read(id) ?? this.#closed(id);
    if (!issue.facts.isOpen) {
      throw new FixbookError('issue-closed', `The issue ${id} is closed.`, { hint: 'File a new one.' });
    }
    this.#open.save(id, issue.set({ status: 'in_progress' }));
  }

  async comment(id: string, body: string, step: string): Promise<void> {
    const open = this.#open.read(id);
    const issue = open ?? this.#closed(id);
    if (issue.facts.comments.some((comment) => comment.step === step)) return;
    issue.addComment({ at: now(), step, body });
    if (open) this.#open.save(id, issue);
    else this.#store.write(this.#archivePath(id), issue.text);
  }

  async close(id: string, reason: string, step: string): Promise<void> {
    const issue = this.#open.read(id);
    const archived = this.#archivePath(id);
    if (issue) {
      // Git, or a person, can bring back an id that was closed before. Both records are kept.
      const earlier = IssueFile.read(this.#store, archived);
      if (earlier && earlier.facts.closedIn !== step) renameSync(archived, `${archived}.before-${step}`);
      this.#store.write(archived, issue.set({ status: 'closed', closed: now(), closed_in: step, reason }).text);
    } else if (!existsSync(archived)) throw this.#unknown(id);
    this.#open.remove(id);
  }

  async find(key: string | undefined, wanted: readonly string[]): Promise<OpenIssue[]> {
    return this.#open
      .list()
      .filter(({ facts }) => key === undefined || facts.key === key)
      .filter(({ facts }) => wanted.every((label) => facts.labels.includes(label)))
      .map(({ id, facts: { key, title, body, labels, comments } }) => ({
        ...{ id, key, title, body },
        labels: [...labels],
        comments: comments.map((comment) => comment.body),
      }));
  }

  /** What is known of an issue, open or closed. */
  lookUp(id: string): IssueFacts | undefined {
    const archived = this.#archivePath(id);
    return (this.#open.read(id) ?? IssueFile.read(this.#store, archived))?.facts;
  }

  /** The open issues that have this key, or that this step filed. */
  copiesOf(key: string | null, step: string): { id: string; facts: IssueFacts }[] {
    return this.#open.list().filter(({ facts }) => facts.filedIn === step || (key !== null && facts.key === key));
  }

  /** Closes an issue that lives on in another tracker, and leaves its new address. */
  async move(id: string, to: RemoteAddress, step: string): Promise<void> {
    const issue = this.#open.read(id);
    if (issue) this.#open.save(id, issue.set({ moved_to: to }));
    await this.close(id, `Moved to ${to.tracker}, as ${to.issue}.`, step);
  }

  /** The id comes from the step, so a second go at that step arrives at the file that the first one wrote. */
  #newId(title: string, step: string): string {
    const slug = slugOf(title);
    for (let length = SHORTEST_SUFFIX; length < step.length; length += 1) {
      const id = `${slug}-${step.slice(0, length)}`;
      const holder = this.#open.read(id);
      if (holder ? holder.facts.filedIn === step : !existsSync(this.#archivePath(id))) return id;
    }
    return `${slug}-${step}`;
  }

  #closed(id: string): IssueFile {
    const issue = IssueFile.read(this.#store, this.#archivePath(id));
    if (!issue) throw this.#unknown(id);
    return issue;
  }

  #archivePath(id: string): string {
    return join(this.#store.root, 'issues', fileNameOf(id));
  }

  #unknown(id: string): FixbookError {
    const ids = this.#open.list().map((issue) => issue.id);
    return new FixbookError('unknown-issue', `There is no issue ${wording.preview(id)}.`, {
      hint: wording.suggest(id, ids),
    });
  }
}

function slugOf(title: string): string {
  const unaccented = title.normalize('NFKD').replace(/\p{M}/gu, '');
  const slug = (unaccented.toLowerCase().match(/[a-z0-9]+/g) ?? ['issue']).join('-');
  if (slug.length <= SLUG_LENGTH) return slug;
  const lastBreak = slug.lastIndexOf('-', SLUG_LENGTH);
  return slug.slice(0, lastBreak === -1 ? SLUG_LENGTH : lastBreak);
}

function now(): string {
  return new Date().toISOString();
}
