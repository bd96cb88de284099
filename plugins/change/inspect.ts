import { type ActionContext, isWithin } from '../../sdk/index.js';
import { ownHistory } from '../../workspace/git/owned/own-history.js';
import { stayingSince } from '../../workspace/git/snapshots.js';
import { changesOf, describeFiles, movesOf } from '../../workspace/git/store/describe-changes.js';
import { withStore } from '../../workspace/git/store/store.js';
import { checkFacts } from './facts/checks.js';
import { commitsReverted } from './facts/commits-reverted.js';
import { discardedWork } from './facts/discarded-work.js';
import { commentedOut, forbiddenAdded } from './facts/lines.js';
import { marksAdded } from './facts/marks-added.js';
import { shortcutsAdded } from './facts/shortcuts/shortcuts-added.js';
import { Sight } from './facts/sight.js';
import { sourcesRemoved } from './facts/sources.js';
import { testFacts } from './facts/tests.js';
import type { Facts } from './facts-schema.js';
import { readEdits } from './read-edits.js';
import { projectReader } from './read-project.js';
import { SourceReader } from './text/source-reader.js';
import { PROTECTED, unseenChanges } from './watch/unseen-files.js';
import { readWatch } from './watch/watch-record.js';

/** One file can have any number of these, and they go into the journal. Lists of files stay whole, for rules to filter. */
const MOST_LINES = 50;

export function inspect(id: string, place: ActionContext, withCommits = false): Promise<Facts> {
  const watch = readWatch(id, place);
  const { terms, traced } = watch;
  const reader = new SourceReader(terms.languages, place.provided.languages);
  return withStore(place, async (store) => {
    const start = store.load(terms.snapshot);
    const [changes, git] = await Promise.all([
      changesOf(store, start, undefined, withCommits ? 'all' : 'own'),
      ownHistory(store, start),
    ]);
    const [files, history, edits, unseen, staying] = await Promise.all([
      describeFiles(store, changes),
      movesOf(store, start, undefined, git),
      readEdits(store, changes, reader),
      unseenChanges(store, watch),
      stayingSince(place, start.id),
    ]);
    const paths = files.map(({ path }) => path);
    const seen = new Set(paths);
    const hidden = unseen.filter(({ path }) => !seen.has(path));
    const readProject = projectReader(store, start, reader);
    const { tests_deleted, ...testLines } = await testFacts(edits, terms, readProject);
    const lines = {
      ...testLines,
      suppressions_added: marksAdded(edits, terms.suppressions),
      casts_added: marksAdded(edits, terms.casts),
      skips_added: marksAdded(edits, terms.skips),
      shortcuts_added: await shortcutsAdded(edits, terms, readProject),
      forbidden_added: forbiddenAdded(edits, terms.forbid),
      commented_out: commentedOut(edits),
    };
    for (const list of Object.values(lines)) list.splice(MOST_LINES);
    const { checks_changed, check_settings } = checkFacts(edits, terms, traced, place.root);
    return {
      ...history,
      staying,
      ...(await discardedWork(store, start, git, edits, files)),
      ...lines,
      tests_deleted,
      sources_removed: sourcesRemoved(edits, terms, new Sight(place.root, watch.scopeFiles, terms.check_scopes)),
      commits_reverted: await commitsReverted(store, start, edits, terms),
      check_settings,
      checks_changed: [
        ...checks_changed,
        ...hidden.flatMap(({ path, role }) =>
          role === PROTECTED ? [] : { file: path, line: 0, text: '', name: role },
        ),
      ],
      protected_touched: [...paths, ...hidden.map(({ path }) => path)].filter((path) =>
        isWithin(path, terms.protected_paths),
      ),
      files: paths,
      lines_added: files.reduce((sum, { added }) => sum + added, 0),
      lines_removed: files.reduce((sum, { removed }) => sum + removed, 0),
    };
  }).finally(() => reader.free());
}
