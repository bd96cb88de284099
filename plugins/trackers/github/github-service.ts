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
  labels?: ({ name: string } | string)[];
  comments?: number;
  pull_request?: unknown;
}

/** What a run has learned, so that twenty blockers do not page through every open issue twenty times. */
interface Learned {
  open?: { issues: Map<number, IssueData>; at: number };
  labels?: Set<string>;
  login?: string | null;
}

const learnedByRun = new Map<string, Learned>();

export class GitHubService implements TrackerService {
  readonly address: string;

  private constructor(
    private readonly client: Client,
    private readonly repository: string | null,
    private readonly learned: Learned,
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
    const learned = learnedByRun.get(run) ?? {};
    learnedByRun.set(run, learned);
    return new GitHubService(new Client(baseUrl, settings.timeoutMs, context.signal), repository, learned);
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
    if (Number.isFinite(at)) this.learned.open = { issues, at };
    const open = [...issues.values()].filter((issue) => issue.state === 'open');
    return this.#issuesOf(open.sort((one, other) => one.number - other.number));
  }

  /** The newest hundred. GitHub's search would not do: it lags behind. */
  async candidatesFor(step: string): Promise<TrackerIssue[]> {
    const newest = await this.client.call<unknown>(`GET ${this.#path}/issues`, { state: 'all', per_page: 100 });
    if (!Array.isArray(newest)) throw new Setback('down', 'its list of issues is not a list');
    return this.#issuesOf(newest.filter((issue: IssueData) => issue.body?.includes(step)));
  }

  async get(id: string): Promise<TrackerIssue> {
    const read = () => this.client.call<IssueData>(`GET ${this.#path}/issues/${id}`);
    const data = this.couldOwn(id) ? await unless([404, 410], read()) : null;
    const [issue] = await this.#issuesOf(data ? [data] : []);
    if (issue) return issue;
    // A repository that the token may not see answers 404 too.
    if (!data) await this.client.call(`GET ${this.#path}/issues`, { per_page: 1 });
    const hint = data ? 'That number is a pull request.' : 'Check the number.';
    throw new FixbookError('unknown-issue', `There is no issue ${wording.preview(id)} in ${this.address}.`, { hint });
  }

  async comments({ id }: TrackerIssue): Promise<TrackerPost[]> {
    const posts: TrackerPost[] = [];
    const { items } = await this.client.list<PostData>(`${this.#path}/issues/${id}/comments`);
    for (const item of items) posts.push(await this.#postOf(item));
    return posts;
  }

  async create(draft: IssueDraft): Promise<{ id: string; location: string }> {
    const issue = await this.client.call<IssueData>(`POST ${this.#path}/issues`, await this.#prepare(draft));
    if (!this.couldOwn(String(issue.number))) throw new Setback('flaky', 'it gave the new issue no number');
    return { id: String(issue.number), location: issue.html_url };
  }

  async update({ id }: TrackerIssue, draft: IssueDraft): Promise<void> {
    await this.client.call(`PATCH ${this.#path}/issues/${id}`, await this.#prepare(draft));
  }

  async claim({ id }: TrackerIssue): Promise<void> {
    const login = await this.#login();
    if (!login) return;
    await unless([403, 404], this.client.call(`POST ${this.#path}/issues/${id}/assignees`, { assignees: [login] }));
  }

  async comment({ id }: TrackerIssue, body: string): Promise<void> {
    await this.#change(`POST ${this.#path}/issues/${id}/comments`, { body: await muteMentions(body) });
  }

  async close({ id }: TrackerIssue): Promise<void> {
    await this.#change(`PATCH ${this.#path}/issues/${id}`, { state: 'closed', state_reason: 'completed' });
  }

  get #path(): string {
    if (this.repository) return `/repos/${this.repository}`;
    throw new Setback('down', 'tracker.repository is not set, and the origin remote names none on GitHub');
  }

  /** One issue can be locked while the rest of the tracker works. */
  async #change(route: string, fields: Record<string, string>): Promise<void> {
    await this.client.call(route, fields).catch((error: unknown) => {
      const isLocked = error instanceof Rejection && error.status === 403 && /locked/i.test(error.message);
      throw isLocked ? new Setback('refused', error.message) : error;
    });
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
