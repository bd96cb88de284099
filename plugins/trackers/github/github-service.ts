import {
  type ActionContext,
  FixbookError,
  type IssueDraft,
  Setback,
  type TrackerIssue,
  type TrackerPost,
  type TrackerService,
  wording,
} from '../../../sdk/index.js';
import { Client, Rejection, unless } from './client.js';
import { fitTitle } from './fit.js';
import { muteMentions, unmute } from './mentions.js';
import { apiOf, repositoryIn } from './repository.js';

const LABEL_LENGTH = 50;
/** A change can take a moment to show in a list. */
const OVERLAP_MS = 60_000;
const PAGE = 100;
const INSIDERS = ['OWNER', 'MEMBER', 'COLLABORATOR'];

interface PostData {
  body?: string | null;
  author_association?: string;
  user?: { login: string; type?: string } | null;
}

interface IssueData extends PostData {
  number: number;
  title: string;
  state: string;
  html_url: string;
  repository_url?: string;
  labels?: ({ name: string } | string)[];
  comments?: number;
  pull_request?: unknown;
}

/** What a run has learned, so that twenty blockers do not page through every open issue twenty times. */
interface Learned {
  open?: { issues: Map<number, IssueData>; at: number };
  labels?: Set<string>;
  login?: string | null;
  /** The repository's name now, which is another after a rename. */
  name?: string;
  readonly told: Set<string>;
}

/** Where an issue is that has left the repository, or `deleted`. */
type Whereabouts = { readonly repository: string; readonly number: number } | 'deleted';

const learnedByRun = new Map<string, Learned>();

export class GitHubService implements TrackerService {
  readonly address: string;
  /** By the id that each had here. */
  readonly #departed = new Map<string, Whereabouts>();
  #hasListedFromMemory = false;

  private constructor(
    private readonly client: Client,
    private readonly repository: string | null,
    private readonly learned: Learned,
    private readonly notify: (message: string) => void,
  ) {
    this.address = repository ? `github ${repository}` : 'github';
  }

  static async open(
    context: ActionContext,
    settings: { repository?: string; base_url?: string; timeoutMs: number },
  ): Promise<GitHubService> {
    const baseUrl = apiOf(settings.base_url);
    const origin = () => context.git.run(['remote', 'get-url', 'origin']);
    const repository = settings.repository ?? repositoryIn((await origin()).stdout, baseUrl);
    const run = [context.runDirectory, context.runId, repository].join('\n');
    const learned = learnedByRun.get(run) ?? { told: new Set() };
    learnedByRun.set(run, learned);
    const client = new Client(baseUrl, settings.timeoutMs, context.signal);
    return new GitHubService(client, repository, learned, (message) => context.notify(message));
  }

  couldOwn(id: string): boolean {
    return /^[1-9]\d*$/.test(id);
  }

  label(label: string): string {
    return wording.fitText(label.replace(/[\s,]+/g, ' ').trim(), LABEL_LENGTH);
  }

  async open(): Promise<TrackerIssue[]> {
    const known = this.learned.open;
    const filter = known ? { state: 'all', since: new Date(known.at - OVERLAP_MS).toISOString() } : { state: 'open' };
    const { items, at } = await this.client.list<IssueData>(`${this.#path}/issues`, filter);
    const issues = known?.issues ?? new Map<number, IssueData>();
    for (const item of items) issues.set(item.number, item);
    // No list of changes tells of an issue that was transferred or deleted, so a single page is read afresh.
    if (Number.isFinite(at) && issues.size > PAGE) this.learned.open = { issues, at };
    this.#hasListedFromMemory = known !== undefined;
    const open = [...issues.values()].filter((issue) => issue.state === 'open');
    return this.#issuesOf(open.sort((one, other) => one.number - other.number));
  }

  /** The newest hundred. GitHub's search would not do: it lags behind. */
  async candidatesFor(step: string): Promise<TrackerIssue[]> {
    const newest = await this.client.call<unknown>(`GET ${this.#path}/issues`, { state: 'all', per_page: PAGE });
    if (!Array.isArray(newest)) throw new Setback('down', 'its list of issues is not a list');
    return this.#issuesOf(newest.filter((issue: IssueData) => issue.body?.includes(step)));
  }

  /** The id stays the one that was asked for. A transferred issue's new number is another issue's here. */
  async get(id: string): Promise<TrackerIssue> {
    const data = this.couldOwn(id) ? await this.#read(id) : null;
    if (data === 'deleted') {
      this.#noteDeparture(id, data, 'was deleted');
      return { id, title: '', body: '', labels: [], state: 'closed', location: '', isTrusted: false };
    }
    const [issue] = await this.#issuesOf(data ? [data] : []);
    if (data && issue) {
      await this.#noteTransfer(id, data);
      return { ...issue, id };
    }
    const hint = data
      ? 'That number is a pull request.'
      : 'Check the number. It may also have been deleted, or transferred to a repository that the token cannot read.';
    throw new FixbookError('unknown-issue', `There is no issue ${wording.preview(id)} in ${this.address}.`, { hint });
  }

  async comments({ id }: TrackerIssue): Promise<TrackerPost[]> {
    const posts: TrackerPost[] = [];
    const { items } = await this.#on(id, (path) => this.client.list<PostData>(`${path}/comments`));
    for (const item of items) posts.push(await this.#postOf(item));
    return posts;
  }

  async create(draft: IssueDraft): Promise<{ id: string; location: string }> {
    const issue = await this.client.call<IssueData>(`POST ${this.#path}/issues`, await this.#prepare(draft));
    if (!this.couldOwn(String(issue.number))) throw new Setback('flaky', 'it gave the new issue no number');
    return { id: String(issue.number), location: issue.html_url };
  }

  async update({ id }: TrackerIssue, draft: IssueDraft): Promise<void> {
    const fields = await this.#prepare(draft);
    await this.#on(id, (path) => this.client.call(`PATCH ${path}`, fields));
  }

  async claim({ id }: TrackerIssue): Promise<void> {
    const login = await this.#login();
    if (!login) return;
    await this.#on(id, (path) =>
      unless([403, 404], this.client.call(`POST ${path}/assignees`, { assignees: [login] })),
    );
  }

  async comment({ id }: TrackerIssue, body: string): Promise<void> {
    const fields = { body: await muteMentions(body) };
    await this.#on(id, (path) => this.client.call(`POST ${path}/comments`, fields));
  }

  async close({ id }: TrackerIssue): Promise<void> {
    await this.#on(id, (path) => this.client.call(`PATCH ${path}`, { state: 'closed', state_reason: 'completed' }));
  }

  get #path(): string {
    if (this.repository) return `/repos/${this.repository}`;
    throw new Setback('down', 'tracker.repository is not set, and the origin remote names none on GitHub');
  }

  async #read(id: string): Promise<IssueData | 'deleted' | null> {
    try {
      return await this.client.call<IssueData>(`GET ${this.#path}/issues/${id}`);
    } catch (error) {
      if (!(error instanceof Rejection && [404, 410].includes(error.status))) throw error;
      // A repository that the token may not see answers 404 too, and one with its issues turned off 410.
      await this.client.call(`GET ${this.#path}/issues`, { per_page: 1 });
      return error.status === 410 ? 'deleted' : null;
    }
  }

  async #noteTransfer(id: string, { number, repository_url = '' }: IssueData): Promise<void> {
    const repository = /\/repos\/([\w.-]+\/[\w.-]+)$/.exec(repository_url)?.[1];
    if (!repository || repository.toLowerCase() === this.repository?.toLowerCase()) return;
    this.learned.name ??= (await this.client.call<{ full_name?: string }>(`GET ${this.#path}`)).full_name;
    if (repository === this.learned.name) return;
    this.#noteDeparture(id, { repository, number }, `was transferred, and is now ${repository}#${number}`);
  }

  #noteDeparture(id: string, whereabouts: Whereabouts, news: string): void {
    this.#departed.set(id, whereabouts);
    this.learned.open?.issues.delete(Number(id));
    if (!this.learned.told.has(id)) this.notify(`The issue ${id} of ${this.repository} ${news}.`);
    this.learned.told.add(id);
  }

  /** A request about one issue, wherever it is now. It can be locked or gone while the rest of the tracker works. */
  async #on<Data>(id: string, request: (path: string) => Promise<Data>): Promise<Data> {
    const moved = this.#departed.get(id);
    if (moved === 'deleted') throw new Setback('refused', `the issue ${id} was deleted`);
    try {
      return await request(moved ? `/repos/${moved.repository}/issues/${moved.number}` : `${this.#path}/issues/${id}`);
    } catch (error) {
      if (!(error instanceof Rejection && [403, 404, 410].includes(error.status))) throw error;
      if (moved) throw new Setback('refused', `${moved.repository}#${moved.number}: ${error.message}`);
      if (/locked/i.test(error.message)) throw new Setback('refused', error.message);
      if (error.status === 403 && !this.#hasListedFromMemory) throw error;
      // It may have left since it was read. The next try looks again.
      this.learned.open = undefined;
      throw new Setback('flaky', error.message);
    }
  }

  /** Creates the labels that are missing. A token that may not do so can still file the issue. */
  async #prepare({ title, body, labels }: IssueDraft): Promise<Record<string, unknown>> {
    for (const name of labels) {
      this.learned.labels ??= await this.#labels();
      if (this.learned.labels.has(name.toLowerCase())) continue;
      await unless([403, 404, 422], this.client.call(`POST ${this.#path}/labels`, { name }));
      this.learned.labels.add(name.toLowerCase());
    }
    return { title: fitTitle(title), body: await muteMentions(body), labels };
  }

  async #labels(): Promise<Set<string>> {
    const listed = await unless([403, 404], this.client.list<{ name: string }>(`${this.#path}/labels`));
    return new Set(listed?.items.map(({ name }) => name.toLowerCase()));
  }

  /** Null for an app's token, such as that of a workflow, which is no user. */
  async #login(): Promise<string | null> {
    if (this.learned.login === undefined) {
      this.learned.login = (await unless([403, 404], this.client.call<{ login?: string }>('GET /user')))?.login ?? null;
    }
    return this.learned.login;
  }

  async #postOf({ body, user, author_association }: PostData): Promise<TrackerPost> {
    const isOutsider = author_association !== undefined && !INSIDERS.includes(author_association);
    const isTrusted = !isOutsider || user?.type === 'Bot' || user?.login === (await this.#login());
    return { body: unmute(body ?? ''), isTrusted };
  }

  async #issuesOf(items: readonly IssueData[]): Promise<TrackerIssue[]> {
    const issues: TrackerIssue[] = [];
    for (const item of items) {
      if (item.pull_request) continue;
      issues.push({
        ...(await this.#postOf(item)),
        id: String(item.number),
        title: unmute(item.title ?? ''),
        labels: (item.labels ?? []).map((label) => (typeof label === 'string' ? label : label.name)),
        state: item.state === 'closed' ? 'closed' : 'open',
        location: item.html_url,
        mayHaveComments: item.comments !== 0,
      });
    }
    return issues;
  }
}
