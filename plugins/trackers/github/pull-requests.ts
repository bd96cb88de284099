import { documents, type FixbookError, Setback, type Tracker } from '../../../sdk/index.js';
import { Client, Rejection, unless } from './client.js';
import { fitBody, fitTitle } from './fit.js';
import { apiForToken, repositoryFor } from './locate.js';
import { explain } from './remedies.js';
import { readReviewThreads } from './review-threads.js';

type Connect = NonNullable<Tracker['pullRequests']>;
type Host = Awaited<ReturnType<Connect>>;
type PullRequest = Awaited<ReturnType<Host['create']>>;
type Post = Awaited<ReturnType<Host['addComment']>>;

interface PostData {
  id: number;
  html_url: string;
  body?: string | null;
  user?: { login: string } | null;
}

interface PullData extends PostData {
  number: number;
  title: string;
  state: string;
  head?: { ref: string; repo?: { full_name: string } | null };
  base?: { ref: string };
}

interface RepositoryData {
  full_name: string;
  default_branch: string;
}

export class GitHubPullRequests implements Host {
  readonly fitTitle = fitTitle;
  readonly fitBody = fitBody;
  readonly #path: string;
  readonly #graphql: string;
  #about?: RepositoryData;
  #self?: string;

  private constructor(
    private readonly client: Client,
    private readonly api: string,
    readonly repository: string,
  ) {
    this.#path = `/repos/${repository}`;
    this.#graphql = `POST ${api.replace(/\/v3$/, '')}/graphql`;
  }

  static open(...[context, settings, place]: Parameters<Connect>): GitHubPullRequests {
    const api = apiForToken(settings.base_url);
    const repository = repositoryFor(place, settings.repository, api);
    return new GitHubPullRequests(new Client(api, settings.timeoutMs, context.signal), api, repository);
  }

  async self(): Promise<string> {
    this.#self ??= (await unless([403, 404], this.client.call<{ login?: string }>('GET /user')))?.login;
    this.#self ??= await this.#app();
    return this.#self;
  }

  async defaultBranch(): Promise<string> {
    return (await this.#repository()).default_branch;
  }

  async tipOf(branch: string): Promise<string | null> {
    const route = `GET ${this.#path}/git/ref/heads/${documents.urlPath(branch)}`;
    // An empty repository answers 409.
    return (await unless([404, 409], this.client.call<{ object?: { sha: string } }>(route)))?.object?.sha ?? null;
  }

  async isAncestor(commit: string, of: string): Promise<boolean> {
    const route = `GET ${this.#path}/compare/${commit}...${of}`;
    const comparison = await unless([404], this.client.call<{ status: string }>(route, { per_page: 1 }));
    return comparison?.status === 'ahead' || comparison?.status === 'identical';
  }

  async from(branch: string): Promise<PullRequest[]> {
    // The name that it has now, in case it was moved.
    const { full_name: name } = await this.#repository();
    const filter = { state: 'all', head: `${name.split('/')[0]}:${branch}` };
    const { items } = await this.client.list<PullData>(`${this.#path}/pulls`, filter);
    return items.filter(({ head }) => head?.ref === branch && head.repo?.full_name === name).map(pullOf);
  }

  async numbered(id: number): Promise<PullRequest | null> {
    const data = await unless([404], this.client.call<PullData>(`GET ${this.#path}/pulls/${id}`));
    // A repository that the token may not see answers 404 too.
    if (!data) await this.#repository();
    return data && pullOf(data);
  }

  async create(draft: Parameters<Host['create']>[0]): Promise<PullRequest> {
    const data = await this.client.call<PullData>(`POST ${this.#path}/pulls`, draft).catch((error: unknown) => {
      // Another job was quicker, or the list lagged behind. The next look finds it.
      const exists = error instanceof Rejection && /already exists/.test(error.message);
      throw exists ? new Setback('flaky', error.message) : error;
    });
    return pullOf(data);
  }

  async update({ id }: PullRequest, text: { title?: string; body: string }): Promise<void> {
    await this.client.call(`PATCH ${this.#path}/pulls/${id}`, text);
  }

  async comments({ id }: PullRequest): Promise<Post[]> {
    return (await this.client.list<PostData>(`${this.#path}/issues/${id}/comments`)).items.map(postOf);
  }

  async addComment({ id }: PullRequest, body: string): Promise<Post> {
    return postOf(await this.client.call<PostData>(`POST ${this.#path}/issues/${id}/comments`, { body }));
  }

  async updateComment({ id }: Post, body: string): Promise<void> {
    await this.client.call(`PATCH ${this.#path}/issues/comments/${id}`, { body });
  }

  reviewThreads(id: number): ReturnType<Host['reviewThreads']> {
    return readReviewThreads((request) => this.client.call(this.#graphql, request), this.repository, id);
  }

  explain(setback: Setback): FixbookError {
    return explain(setback, this.repository);
  }

  async #repository(): Promise<RepositoryData> {
    this.#about ??= await this.client.call<RepositoryData>(`GET ${this.#path}`);
    if (this.#about.full_name && this.#about.default_branch) return this.#about;
    throw new Setback('down', `${this.api} does not answer as GitHub's API does`);
  }

  /** An app's token, such as a workflow's, is no user. Only GraphQL tells its name. */
  async #app(): Promise<string> {
    const asked = this.client.call<{ data?: { viewer?: { login?: string } } }>(this.#graphql, {
      query: '{ viewer { login } }',
    });
    const login = (await unless([403, 404], asked))?.data?.viewer?.login ?? 'github-actions';
    return login.endsWith('[bot]') ? login : `${login}[bot]`;
  }
}

function postOf({ id, html_url, body, user }: PostData): Post {
  if (!Number.isInteger(id) || !html_url) throw new Setback('flaky', 'its answer lacks a number or an address');
  return { id, url: html_url, body: body ?? '', author: user?.login ?? '' };
}

function pullOf(data: PullData): PullRequest {
  const { number, title, base, state } = data;
  return { ...postOf({ ...data, id: number }), title, base: base?.ref ?? '', isOpen: state === 'open' };
}
