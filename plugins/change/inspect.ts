import { type ActionContext, isWithin } from '../../sdk/index.js';
import { branchReverted } from './facts/branch-reverted.js';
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

export interface Inspection {
  readonly watch: string;
  readonly with_commits?: boolean;
  readonly branch_base?: string;
  readonly branch_tip?: string;
}

export async function inspect(inspection: Inspection, context: ActionContext): Promise<Facts> {
  const { with_commits, branch_base, branch_tip } = inspection;
  const watch = readWatch(inspection.watch, context);
  const { terms, traced } = watch;
  const { root, snapshots } = context;
  const branch = branch_base && { since: branch_base, until: branch_tip ?? terms.snapshot };
  const reader = new SourceReader(terms.languages, context.provided.languages);
  try {
    const [files, moves, start, unseen] = await Promise.all([
      snapshots.diff({ since: terms.snapshot, whose: with_commits ? 'all' : 'own' }),
      snapshots.moves({ since: terms.snapshot, whose: 'own' }),
      snapshots.about(terms.snapshot),
      unseenChanges(context, watch),
    ]);
    const { index_written, ...history } = moves;
    const edits = await readEdits(snapshots, files, reader);
    const paths = files.map(({ path }) => path);
    const seen = new Set(paths);
    const hidden = unseen.filter(({ path }) => !seen.has(path));
    const readProject = projectReader(snapshots, terms.snapshot, reader);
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
    const { checks_changed, check_settings } = checkFacts(edits, terms, traced, root);
    return {
      ...history,
      // An honest fix of an uncommitted mistake may also end at HEAD's text, but it has no need of git.
      ...(await discardedWork(context, { ...start, id: terms.snapshot }, edits, index_written ? files : [])),
      ...lines,
      tests_deleted,
      sources_removed: sourcesRemoved(edits, terms, new Sight(root, watch.scopeFiles, terms.check_scopes)),
      commits_reverted: await commitsReverted(context, start.head, edits, terms),
      ...(branch && {
        branch_reverted: await branchReverted(branch, edits, snapshots, reader),
      }),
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
  } finally {
    reader.free();
  }
}
