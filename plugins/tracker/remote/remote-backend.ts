import {
  FixbookError,
  type IssueDraft,
  type TrackerIssue,
  type TrackerPost,
  type TrackerService,
} from '../../../sdk/index.js';
import type { Backend, Filed, OpenIssue } from '../backend.js';
import { marked, unmarked } from './marker.js';

/** Makes a service's operations safe to repeat: each looks for its step's marker before it writes. */
export class RemoteBackend implements Backend {
  constructor(
    private readonly name: string,
    private readonly service: TrackerService,
    private readonly isResumed: boolean,
  ) {}

  async create(draft: IssueDraft, step: string): Promise<Filed> {
    const { service } = this;
    const { key } = draft;
    const labels = this.#stored(draft.labels);
    const issue = await this.existing(key, step);
    if (!issue) {
      const filed = await service.create({ ...draft, labels, body: marked(draft.body, { step, key, labels }) });
      return { ...filed, created: true, tracker: this.name };
    }
    const { marker } = unmarked(issue.body);
    const created = marker?.step === step;
    if (!created) {
      const addedByPeople = issue.labels.filter((label) => !includes(marker?.labels ?? [], label));
      const body = marked(draft.body, { step: marker?.step ?? step, key, labels });
      await service.update(issue, { ...draft, body, labels: distinct([...addedByPeople, ...labels]) });
    }
    return { id: issue.id, created, location: issue.location, tracker: this.name };
  }

  /** The issue that this step filed, or else the open one that has the key. */
  async existing(key: string | null, step: string): Promise<TrackerIssue | undefined> {
    const open = key !== null || this.isResumed ? await this.service.open() : [];
    const own = [...open, ...(await this.service.candidatesFor(step))].find((issue) => isFrom(step, issue));
    return own ?? open.find((issue) => key !== null && keyOf(issue) === key);
  }

  async claim(id: string): Promise<void> {
    const issue = await this.service.get(id);
    if (issue.state === 'closed') {
      throw new FixbookError('issue-closed', `The issue ${id} is closed.`, { hint: 'File a new one.' });
    }
    if (issue.state === 'open') await this.service.claim(issue);
  }

  async comment(id: string, body: string, step: string): Promise<void> {
    await this.#commentOnce(await this.service.get(id), body, step);
  }

  async close(id: string, reason: string, step: string): Promise<void> {
    const issue = await this.service.get(id);
    if (issue.state === 'closed') return;
    if (reason !== '' && !this.service.keepsReason) await this.#commentOnce(issue, reason, step);
    await this.service.close(issue, reason);
  }

  async find(key: string | undefined, labels: readonly string[]): Promise<OpenIssue[]> {
    const wanted = this.#stored(labels);
    const found: OpenIssue[] = [];
    for (const issue of await this.service.open()) {
      if (key !== undefined && keyOf(issue) !== key) continue;
      if (!wanted.every((label) => includes(issue.labels, label))) continue;
      const comments = issue.mayHaveComments === false ? [] : await this.service.comments(issue);
      found.push({
        ...{ id: issue.id, key: keyOf(issue), title: issue.title, body: unmarked(issue.body).text },
        labels: [...issue.labels],
        // Playbooks put these in prompts.
        comments: comments.filter((comment) => comment.isTrusted).map((comment) => unmarked(comment.body).text),
      });
    }
    return found;
  }

  async #commentOnce(issue: TrackerIssue, body: string, step: string): Promise<void> {
    if ((await this.service.comments(issue)).some((comment) => isFrom(step, comment))) return;
    await this.service.comment(issue, marked(body, { step, key: null, labels: [] }));
  }

  #stored(labels: readonly string[]): string[] {
    return distinct(labels.map((label) => this.service.label?.(label) ?? label).filter(Boolean));
  }
}

function isFrom(step: string, { body }: TrackerPost): boolean {
  return unmarked(body).marker?.step === step;
}

/** Someone who copies one of our issues copies its marker too. */
function keyOf({ body, isTrusted }: TrackerIssue): string | null {
  return isTrusted ? (unmarked(body).marker?.key ?? null) : null;
}

function includes(labels: readonly string[], label: string): boolean {
  return labels.some((other) => other.toLowerCase() === label.toLowerCase());
}

function distinct(labels: readonly string[]): string[] {
  return labels.filter((label, index) => !includes(labels.slice(0, index), label));
}
