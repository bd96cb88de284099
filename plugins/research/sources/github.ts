import { type JsonMap, numberAt, textAt } from '../../../sdk/index.js';
import type { Answer, Api, Limits } from './api.js';
import { type Result, resultOf } from './result.js';

const MINUTE_MS = 60_000;
const SEARCH: Limits = { name: 'github-search', requests: 10, withinMs: MINUTE_MS, askedWaitMs };
const READING: Limits = { name: 'github-reading', requests: 60, withinMs: 60 * MINUTE_MS, askedWaitMs };

export async function searchGitHub(api: Api, query: string, limit: number): Promise<Result[]> {
  const items = await api.list('/search/issues', { q: `${query} is:issue`, per_page: String(limit) }, SEARCH);
  const issues = items.filter((item) => !item.pull_request).slice(0, limit);
  // An answer costs a request for each issue, so only the best match gets one.
  const answer = issues[0] && (await bestComment(api, issues[0]));
  return issues.flatMap((issue, index) => {
    const markdown = textAt(index === 0 && answer ? answer : issue, 'body');
    // Issue templates are full of HTML comments.
    return resultOf('github', textAt(issue, 'title'), issue.html_url, markdown.replace(/<!--.*?(-->|$)/gs, ''));
  });
}

async function bestComment(api: Api, issue: JsonMap): Promise<JsonMap | undefined> {
  // Only the path is taken from the answer: requests go to the configured host.
  const path = /\/repos\/\w[\w.-]*\/[\w.-]+\/issues\/\d+\/comments$/.exec(textAt(issue, 'comments_url'))?.[0];
  if (!path || !issue.comments) return undefined;
  const comments = await api.listIfPossible(path, { per_page: '100' }, READING);
  return comments.filter((comment) => thanks(comment) > 0).sort((one, other) => thanks(other) - thanks(one))[0];
}

function thanks({ reactions }: JsonMap): number {
  return ['+1', 'heart', 'hooray', 'rocket'].reduce((sum, kind) => sum + numberAt(reactions, kind), 0);
}

function askedWaitMs({ status, headers, data }: Answer): number {
  if (headers.get('x-ratelimit-remaining') === '0') {
    // By the server's clock, which ours may not agree with.
    const now = Date.parse(headers.get('date') ?? '') || Date.now();
    return Math.max(1000, Number(headers.get('x-ratelimit-reset') ?? Number.NaN) * 1000 - now) || MINUTE_MS;
  }
  const isLimited = status === 403 && /rate limit/i.test(textAt(data, 'message'));
  return isLimited && !headers.has('retry-after') ? MINUTE_MS : 0;
}
