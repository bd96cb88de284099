import { type ActionContext, isAmong } from '../../../sdk/index.js';
import { checkTerms } from '../check-terms.js';
import { withLanguage } from '../language-terms.js';
import { checkQueries } from '../queries.js';
import type { Terms } from '../terms-schema.js';
import { traceChecks } from './trace-checks.js';
import { keepCopies, listFiles, unseenFiles } from './unseen-files.js';
import { writeWatch } from './watch-record.js';

export async function startWatch(given: Terms, context: ActionContext): Promise<string> {
  const fixbook = [...(given.check_files.fixbook ?? []), ...(context.layerPaths ?? [])];
  const withLayers: Terms = { ...given, check_files: { ...given.check_files, fixbook } };
  const terms = context.provided.languages.reduce(withLanguage, context.layerPaths?.length ? withLayers : given);
  checkTerms(terms);
  const listing = await listFiles(context, terms.snapshot);
  await checkQueries(terms, listing.held, context.provided.languages);
  const all = [...listing.held, ...listing.ignored];
  const traced = traceChecks(context.root, await context.survey(), all, terms);
  const scopes = Object.values(terms.check_scopes).flatMap(({ files }) => files);
  const unseen = await unseenFiles(context, listing, terms, traced);
  keepCopies(unseen, context);
  return writeWatch({ terms, traced, scopeFiles: all.filter((path) => isAmong(path, scopes)), unseen }, context);
}
