import type { ActionContext } from '../../../engine/actions/action-context.js';
import { own } from '../../../engine/data/json.js';
import { knownTo, sourceNames } from '../../check/sources.js';
import { withStore } from '../../git/store/store.js';
import { checkTerms, isAmong } from '../patterns.js';
import type { Terms } from '../terms-schema.js';
import { traceChecks } from './trace-checks.js';
import { keepCopies, listFiles, unseenFiles } from './unseen-files.js';
import { writeWatch } from './watch-record.js';

export async function startWatch(terms: Terms, context: ActionContext): Promise<string> {
  checkTerms(terms);
  const { stepsOf } = await import('../../check/plan/jobs-for.js');
  const known = knownTo(context);
  const checks = sourceNames(terms.checks, known).map((name) => ({
    name,
    check: own(known.config, name) ?? { run: name },
  }));
  const commands = checks.map(({ check }) => [check.run].flat().join(' '));
  const hops = checks.flatMap(({ name, check }) => stepsOf(name, check, known)).flatMap(({ trail }) => trail);
  return withStore(context, async (store) => {
    const listing = await listFiles(store, terms.snapshot);
    const all = [...listing.held, ...listing.ignored];
    const traced = traceChecks(context.root, commands, hops, all, terms);
    const scopes = Object.values(terms.check_scopes).flatMap(({ files }) => files);
    const unseen = await unseenFiles(store, listing, terms, traced);
    keepCopies(unseen, store);
    return writeWatch({ terms, traced, scopeFiles: all.filter((path) => isAmong(path, scopes)), unseen }, context);
  });
}
