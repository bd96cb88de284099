import { createHash } from 'node:crypto';
import {
  type ActionContext,
  FixbookError,
  type IssueDraft,
  Secrets,
  Setback,
  type TrackerService,
  toMilliseconds,
} from '../../../sdk/index.js';
import type { Backend, Filed, OpenIssue } from '../backend.js';
import type { IssueFacts } from '../local/issue-file.js';
import { LocalBackend } from '../local/local-backend.js';
import { Outbox } from '../local/outbox.js';
import type { TrackerSettings } from '../settings.js';
import { Line } from './line.js';
import { RemoteBackend } from './remote-backend.js';

/** Another tracker, with the local one keeping whatever cannot reach it. */
export class FallbackBackend implements Backend {
  readonly address: string;
  readonly #service: TrackerService;
  readonly #remote: RemoteBackend;
  readonly #local: LocalBackend;
  readonly #outbox: Outbox;
  readonly #line: Line;
  /** Notes for `resume` that the run now holds an id of this tracker's. */
  readonly #reached: () => void;

  constructor(service: TrackerService, context: ActionContext, settings: TrackerSettings) {
    this.address = service.address;
    this.#service = service;
    this.#reached = () => context.remember(service.address);
    this.#remote = new RemoteBackend(settings.use, service, context.resumedAfter !== null);
    this.#local = new LocalBackend(context);
    this.#outbox = new Outbox(context.files, service.address);
    this.#line = new Line(settings.use, context, toMilliseconds(settings.max_wait));
  }

  create(draft: IssueDraft, step: string): Promise<Filed> {
    return this.#write(
      async () => {
        const copies = this.#local.copiesOf(draft.key, step);
        const filed = await this.#remote.create(draft, step);
        for (const { id, facts } of copies) {
          await this.#sendComments(facts, filed.id);
          await this.#local.move(id, { tracker: this.#service.address, issue: filed.id }, step);
        }
        return filed;
      },
      () => this.#local.create(draft, step),
    );
  }

  async claim(id: string): Promise<void> {
    const issue = this.#remoteId(id);
    if (issue === null) return this.#local.claim(id);
    // A claim is not kept for later, when the work that it announces would be over.
    return this.#write(
      () => this.#remote.claim(issue).then(this.#reached),
      () => {},
    );
  }

  async comment(id: string, body: string, step: string): Promise<void> {
    const issue = this.#remoteId(id);
    if (issue === null) return this.#local.comment(id, body, step);
    return this.#write(
      () => this.#remote.comment(issue, body, step).then(this.#reached),
      () => this.#outbox.comment(issue, body, step),
    );
  }

  async close(id: string, reason: string, step: string): Promise<void> {
    const issue = this.#remoteId(id);
    if (issue === null) {
      await this.#closeTwin(id, reason, step);
      return this.#local.close(id, reason, step);
    }
    return this.#write(
      () => this.#remote.close(issue, reason, step),
      () => this.#outbox.close(issue, reason, step),
    );
  }

  /** Sends nothing, since a dry run calls it too. What is unsent shows as if it had arrived. */
  async find(key: string | undefined, labels: readonly string[]): Promise<OpenIssue[]> {
    const remote = await this.#line.attempt(
      () => this.#remote.find(key, labels),
      () => [],
    );
    if (remote.length > 0) this.#reached();
    const unsent = this.#outbox.list();
    const local = await this.#local.find(key, labels);
    return [
      ...local.filter((issue) => !unsent.some(({ id }) => id === issue.id)),
      ...remote.flatMap((issue) => {
        const waiting = unsent.filter((entry) => entry.issue === issue.id).map(({ facts }) => facts);
        if (waiting.some((facts) => facts.unsentClose !== null)) return [];
        const added = waiting.flatMap((facts) => facts.comments.map(({ body }) => body));
        return [{ ...issue, comments: [...issue.comments, ...added.filter((body) => !issue.comments.includes(body))] }];
      }),
    ];
  }

  /** Null for an id that is the local tracker's to answer for. */
  #remoteId(id: string): string | null {
    const facts = this.#local.lookUp(id);
    if (!facts) return this.#service.couldOwn(id) ? id : null;
    return facts.movedTo?.tracker === this.#service.address && !facts.isOpen ? facts.movedTo.issue : null;
  }

  /** A kept issue may be in the tracker as well: an earlier run filed its key, or only the answer was lost. */
  async #closeTwin(id: string, reason: string, step: string): Promise<void> {
    const facts = this.#local.lookUp(id);
    const filedIn = facts?.filedIn;
    if (!facts?.isOpen || typeof filedIn !== 'string') return;
    await this.#write(
      async () => {
        const twin = await this.#remote.existing(facts.key, filedIn);
        if (!twin) return;
        await this.#sendComments(facts, twin.id);
        await this.#remote.close(twin.id, reason, step);
      },
      () => {},
    );
  }

  #write<Result>(work: () => Promise<Result>, instead: () => Result | Promise<Result>): Promise<Result> {
    return this.#line.attempt(() => this.#sendUnsent().then(work), instead);
  }

  async #sendUnsent(): Promise<void> {
    for (const unsent of this.#outbox.list()) {
      const { issue, facts } = unsent;
      try {
        await this.#sendComments(facts, issue);
        if (facts.unsentClose !== null) await this.#remote.close(issue, facts.unsentClose, String(facts.closedIn));
        this.#outbox.markSent(unsent);
      } catch (error) {
        const isRefusal = error instanceof Setback && error.kind === 'refused';
        if (!isRefusal && !(error instanceof FixbookError && error.code === 'unknown-issue')) throw error;
        const location = this.#outbox.abandon(unsent);
        this.#line.tellOnce(location, `${location} cannot be sent, and stays where it is: ${error.message}`);
      }
    }
  }

  async #sendComments({ comments }: IssueFacts, issue: string): Promise<void> {
    const secrets = new Secrets();
    for (const { body, step } of comments) {
      // A comment that a person added to the file has no step, and has not had its secrets hidden.
      const mark = step ?? createHash('sha256').update(body).digest('hex').slice(0, 16);
      await this.#remote.comment(issue, secrets.hide(body), String(mark));
    }
  }
}
