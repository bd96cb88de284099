import { type ActionContext, toMilliseconds } from '../../sdk/index.js';
import { cleanQuery } from './privacy/clean-query.js';
import { projectNames } from './privacy/project-names.js';
import type { SearchReport } from './search-report.js';
import { researchSettings } from './settings.js';
import { Api, Unanswered } from './sources/api.js';
import { searchGitHub } from './sources/github.js';
import type { Result } from './sources/result.js';
import { searchStackExchange } from './sources/stack-exchange.js';

interface Source {
  readonly name: string;
  search(query: string): Promise<Result[]>;
}

/** Steps that run in parallel share the same limits, so they take turns. */
let queue: Promise<unknown> = Promise.resolve();

export async function searchSources(queries: string[], limit: number, context: ActionContext): Promise<SearchReport> {
  const sources = sourcesFor(limit, context);
  if (sources.length === 0) {
    const detail = 'Set research.github or research.stack_exchange in the config to search.';
    return { status: 'off', queries: [], results: [], detail };
  }
  const names = await projectNames(context, context.settings(researchSettings).private_words);
  const cleaned = [...new Set(queries.map((query) => cleanQuery(query, names)))].filter(Boolean);
  if (cleaned.length === 0) return { status: 'ok', queries: [], results: [], detail: 'No query had a word to send.' };

  const turn = queue.then(() => Promise.all(sources.map((source) => ask(source, cleaned))));
  queue = turn.catch(() => {});
  const answers = await turn;
  const failures = answers.flatMap((answer) => answer.failures);
  const found = cleaned.flatMap((query) => answers.flatMap((answer) => answer.found.get(query) ?? []));
  const isLimited = failures.some(({ kind }) => kind === 'limited');
  return {
    status: answers.some((answer) => answer.found.size > 0) ? 'ok' : isLimited ? 'limited' : 'offline',
    queries: cleaned.filter((query) => answers.some(({ sent }) => sent.has(query))),
    results: [...new Map(found.map((result) => [result.url, result])).values()],
    detail: [...new Set(failures.map(({ detail }) => detail))].join(' '),
  };
}

function sourcesFor(limit: number, context: ActionContext): Source[] {
  const settings = context.settings(researchSettings);
  const timeoutMs = toMilliseconds(settings.timeout);
  const github = new Api(settings.github_url, timeoutMs, context);
  const stackExchange = new Api(settings.stack_exchange_url, timeoutMs, context);
  const site = settings.stack_exchange_site;
  const sources: Source[] = [];
  if (settings.github) sources.push({ name: 'GitHub', search: (query) => searchGitHub(github, query, limit) });
  if (settings.stack_exchange) {
    sources.push({ name: 'Stack Exchange', search: (query) => searchStackExchange(stackExchange, site, query, limit) });
  }
  return sources;
}

interface Answers {
  readonly sent: Set<string>;
  readonly found: Map<string, Result[]>;
  readonly failures: { kind: Unanswered['kind']; detail: string }[];
}

async function ask({ name, search }: Source, queries: readonly string[]): Promise<Answers> {
  const answers: Answers = { sent: new Set(), found: new Map(), failures: [] };
  for (const query of queries) {
    try {
      answers.found.set(query, await search(query));
      answers.sent.add(query);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      if (error.wasSent) answers.sent.add(query);
      answers.failures.push({ kind: error.kind, detail: `${name}: ${error.message}.` });
      if (error.kind !== 'refused') break;
    }
  }
  return answers;
}
