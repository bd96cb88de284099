import type { Node } from 'web-tree-sitter';
import { FixbookError, isAmong, type Language, matching, parserFor, queryOf } from '../../sdk/index.js';
import { markersIn } from './check-terms.js';
import type { Terms } from './terms-schema.js';
import { layoutOf } from './text/source-reader.js';

/** A capture whose name starts with `_` only serves a predicate. A query of nodes that a grammar lacks finds none. */
export function capturedBy(query: string | undefined, root: Node | undefined): Node[] {
  if (query === undefined || !root) return [];
  const compiled = queryOf(root.tree.language, query);
  if (compiled instanceof Error) return [];
  const search = () => compiled.captures(root);
  // `#match?` and its kin run regular expressions.
  const found = query.includes('match?') ? matching.timed(query, root.text, search) : search();
  const captures = found.filter(({ name }) => !name.startsWith('_'));
  return [...new Map(captures.map(({ node }) => [node.id, node])).values()];
}

/** Like a pattern, a query is tried before the agent is called. Only the grammars that `paths` need are loaded. */
export async function checkQueries(
  terms: Terms,
  paths: readonly string[],
  provided: readonly Language[],
): Promise<void> {
  for (const [place, { language, query, except }] of markersIn(terms)) {
    const queries = [query, except?.join('\n')].filter((one) => one !== undefined);
    if (queries.length === 0) continue;
    const syntax = provided.find(({ name }) => name === language);
    if (!syntax) {
      const hint = `Use \`code\` or \`comment\`. Queries are for ${provided.map(({ name }) => name).join(', ')}.`;
      throw new FixbookError('bad-pattern', `In ${place}: "${language}" has no syntax tree to query.`, { hint });
    }
    const sample = paths.find((path) => isAmong(path, terms.languages[language]?.files ?? []));
    if (sample === undefined) continue;
    const samples = [sample, ...Object.values(syntax.grammars).map(([extension]) => `a${extension}`)];
    const grammars = new Set(samples.map((path) => layoutOf(syntax, path).grammar));
    for (const one of queries) await checkQuery(place, one, grammars);
  }
}

async function checkQuery(place: string, query: string, grammars: Iterable<string>): Promise<void> {
  let cause: Error | undefined;
  for (const grammar of grammars) {
    const { language } = await parserFor(grammar);
    const compiled = language && queryOf(language, query);
    if (compiled instanceof Error) cause ??= compiled;
    else if (compiled?.captureNames.some((name) => !name.startsWith('_'))) return;
  }
  const hint = 'Write a tree-sitter query that captures a node, such as "(non_null_expression) @mark".';
  const problem = cause?.message ?? 'the query captures nothing';
  throw new FixbookError('bad-pattern', `In ${place}: ${problem}.`, { hint, cause });
}
