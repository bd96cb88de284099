import type { ActionContext } from '../../../engine/actions/action-context.js';
import { checksSettings, resolveSources } from '../../check/sources.js';
import { withStore } from '../../git/store/store.js';
import { checkTerms, isAmong } from '../patterns.js';
import type { Terms } from '../terms-schema.js';
import { traceChecks } from './trace-checks.js';
import { keepCopies, listFiles, unseenFiles } from './unseen-files.js';
import { writeWatch } from './watch-record.js';

export function startWatch(terms: Terms, context: ActionContext): Promise<string> {
  checkTerms(terms);
  const commands = resolveSources(terms.checks, context.settings(checksSettings)).map((source) =>
    'command' in source ? [source.command].flat().join(' ') : source.name,
  );
  return withStore(context, async (store) => {
    const listing = await listFiles(store, terms.snapshot);
    const all = [...listing.held, ...listing.ignored];
    const traced = traceChecks(context.root, commands, all, terms);
    const scopes = Object.values(terms.check_scopes).flatMap(({ files }) => files);
    const unseen = await unseenFiles(store, listing, terms, traced);
    keepCopies(unseen, store);
    return writeWatch({ terms, traced, scopeFiles: all.filter((path) => isAmong(path, scopes)), unseen }, context);
  });
}
