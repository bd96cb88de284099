import { defineAction, inputOf, NOTHING, texts } from '../../sdk/index.js';
import { searchReport } from './search-report.js';
import { researchSettings } from './settings.js';

export const search = defineAction({
  description: 'Searches GitHub issues and Stack Exchange, with what is private stripped from the queries.',
  // It changes nothing here, but it sends text out, which a dry run must not.
  effect: 'write',
  claims: () => NOTHING,
  effectOf(_input, context) {
    const { github, stack_exchange } = context.settings(researchSettings);
    return github || stack_exchange ? 'write' : 'read';
  },
  input: inputOf(
    {
      queries: texts('What to search for, the most important first. Raw error messages will do.'),
      limit: {
        type: 'integer',
        minimum: 1,
        maximum: 10,
        default: 3,
        description: 'The most results for each query from each source.',
      },
    },
    ['queries'],
  ),
  output: searchReport,
  standIn: { status: 'ok', queries: [], results: [], detail: '' },
  doing: () => 'Searching the web',
  describe: ({ queries }) => `search the web with ${queries.length} ${queries.length === 1 ? 'query' : 'queries'}`,
  run: async ({ queries, limit }, context) =>
    (await import('./search-sources.js')).searchSources(queries, limit, context),
});
