import { isMap, textAt } from '../../../sdk/index.js';
import type { Answer, Api, Limits } from './api.js';
import { type Result, resultOf } from './result.js';

const DAY_MS = 86_400_000;
const LIMITS: Limits = { name: 'stack-exchange', requests: 300, withinMs: DAY_MS, askedWaitMs };

export async function searchStackExchange(api: Api, site: string, query: string, limit: number): Promise<Result[]> {
  const shared = { site, order: 'desc', filter: 'withbody' };
  const search = { ...shared, q: query, sort: 'relevance', answers: '1', pagesize: String(limit) };
  const questions = (await api.list('/search/advanced', search, LIMITS)).slice(0, limit);
  const ids = questions.map((question) => question.question_id).filter(Number.isInteger);
  const byVotes = { ...shared, sort: 'votes', pagesize: '100' };
  const answers =
    ids.length > 0 ? await api.listIfPossible(`/questions/${ids.join(';')}/answers`, byVotes, LIMITS) : [];

  const plain = await htmlReader();
  return questions.flatMap((question) => {
    const own = answers.filter((answer) => answer.question_id === question.question_id);
    const best = own.find((answer) => answer.is_accepted) ?? own[0] ?? question;
    return resultOf('stack_exchange', plain(textAt(question, 'title')), question.link, plain(textAt(best, 'body')));
  });
}

async function htmlReader(): Promise<(html: string) => string> {
  const { compile } = await import('html-to-text');
  return compile({
    wordwrap: false,
    limits: { maxDepth: 50 },
    selectors: [
      { selector: 'a', options: { ignoreHref: true } },
      ...['img', 'script', 'style'].map((selector) => ({ selector, format: 'skip' })),
      ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } })),
    ],
  });
}

function askedWaitMs({ data }: Answer): number {
  if (!isMap(data)) return 0;
  if (data.error_name === 'throttle_violation') {
    return Number(/(\d+) seconds/.exec(textAt(data, 'error_message'))?.[1] ?? 60) * 1000;
  }
  const untilMidnight = DAY_MS - (Date.now() % DAY_MS);
  return Math.max((Number(data.backoff) || 0) * 1000, data.quota_remaining === 0 ? untilMidnight : 0);
}
