// Only GraphQL tells whether a review thread is resolved.
import {
  type Json,
  type JsonMap,
  mapsIn,
  numberAt,
  Setback,
  type Tracker,
  textAt,
  valueAt,
} from '../../../sdk/index.js';
import { Rejection } from './client.js';

type Host = Awaited<ReturnType<NonNullable<Tracker['pullRequests']>>>;
type Review = NonNullable<Awaited<ReturnType<Host['reviewThreads']>>>;
type Send = (request: { query: string; variables: JsonMap }) => Promise<Json>;

const PAGE = 'pageInfo { hasNextPage endCursor }';
const COMMENTS = `${PAGE} nodes { author { login } authorAssociation body url diffHunk state }`;
const THREADS_QUERY = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      headRefName
      headRefOid
      reviewThreads(first: 50, after: $after) {
        ${PAGE}
        nodes { id isResolved isOutdated path line startLine diffSide comments(first: 20) { ${COMMENTS} } }
      }
    }
  }
}`;
const COMMENTS_QUERY = `query ($id: ID!, $after: String) {
  node(id: $id) { ... on PullRequestReviewThread { comments(first: 100, after: $after) { ${COMMENTS} } } }
}`;

/** GraphQL answers 200 whatever went wrong. These are the statuses that the rest of the API would give. */
const STATUSES: Readonly<Record<string, number>> = { NOT_FOUND: 404, FORBIDDEN: 403, INSUFFICIENT_SCOPES: 403 };
const RATE_LIMIT_WAIT_MS = 60_000;

export async function readReviewThreads(send: Send, repository: string, number: number): Promise<Review | null> {
  const [owner = '', name = ''] = repository.split('/');
  const pullAfter = async (after: string | null): Promise<Json | undefined> =>
    valueAt(await ask(send, THREADS_QUERY, { owner, name, number, after }), 'repository', 'pullRequest');
  const pull = await pullAfter(null);
  if (pull === null) return null;
  const all = await everyNode(valueAt(pull, 'reviewThreads'), async (after) =>
    valueAt(await pullAfter(after), 'reviewThreads'),
  );
  const threads: Review['threads'] = [];
  for (const thread of all.filter(({ isResolved }) => isResolved === false)) {
    const id = textAt(thread, 'id');
    const comments = await everyNode(thread.comments, async (after) =>
      valueAt(await ask(send, COMMENTS_QUERY, { id, after }), 'node', 'comments'),
    );
    // The token's owner is also shown the review that they have not yet submitted.
    const submitted = comments.filter(({ state }) => state !== 'PENDING');
    if (submitted.length > 0) threads.push(threadOf(thread, submitted));
  }
  return { branch: textAt(pull, 'headRefName'), commit: textAt(pull, 'headRefOid'), threads };
}

function threadOf(thread: JsonMap, comments: JsonMap[]): Review['threads'][number] {
  const lastLine = thread.isOutdated || thread.diffSide === 'LEFT' ? 0 : numberAt(thread, 'line');
  return {
    id: textAt(thread, 'id'),
    path: textAt(thread, 'path'),
    firstLine: Math.min(numberAt(thread, 'startLine') || lastLine, lastLine),
    lastLine,
    hunk: textAt(comments[0], 'diffHunk'),
    comments: comments.map((comment) => ({
      author: textAt(comment, 'author', 'login') || 'ghost',
      association: textAt(comment, 'authorAssociation'),
      body: textAt(comment, 'body'),
      url: textAt(comment, 'url'),
    })),
  };
}

async function ask(send: Send, query: string, variables: JsonMap): Promise<Json | undefined> {
  const answer = await send({ query, variables });
  const isMissingPull = ({ type, path }: JsonMap): boolean =>
    type === 'NOT_FOUND' && String(path) === 'repository,pullRequest';
  const error = mapsIn(valueAt(answer, 'errors')).find((one) => !isMissingPull(one));
  if (!error) return valueAt(answer, 'data');
  const type = textAt(error, 'type');
  if (type.startsWith('RATE_LIMIT')) throw new Setback('limited', 'it asks for a wait of 1m', RATE_LIMIT_WAIT_MS);
  const status = STATUSES[type] ?? 422;
  throw new Rejection(status, `HTTP ${status} ${textAt(error, 'message')}`);
}

/** A list that is cut short would pass for a review whose other threads are resolved. */
async function everyNode(
  first: Json | undefined,
  next: (after: string) => Promise<Json | undefined>,
): Promise<JsonMap[]> {
  const nodes: JsonMap[] = [];
  const followed = new Set(['']);
  for (let page = first; Array.isArray(valueAt(page, 'nodes')); ) {
    nodes.push(...mapsIn(valueAt(page, 'nodes')));
    if (valueAt(page, 'pageInfo', 'hasNextPage') !== true) return nodes;
    const after = textAt(page, 'pageInfo', 'endCursor');
    if (followed.has(after)) break;
    followed.add(after);
    page = await next(after);
  }
  throw new Setback('down', "it does not list review threads as GitHub's API does");
}
