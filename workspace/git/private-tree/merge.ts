// Works out how a private tree's result goes into its source as that now is. It changes no file of either.
import type { Workplace } from '../../../engine/actions/action-context.js';
import { type BytePath, foldersOf, pathsOf, statter } from '../byte-path.js';
import { isAncestor } from '../history/ancestry.js';
import { operationIn } from '../history/operation.js';
import { shortName } from '../history/read-history.js';
import { mergeVersions } from '../merge/merge-versions.js';
import { type Difference, differences, historyAt } from '../store/compare.js';
import { sameEntry, statFiles, storeFiles } from '../store/entries.js';
import type { Obstacle } from './plan-move.js';
import { NO_MOVE, planMove } from './plan-move.js';
import { resultOf, type Sides, withSides } from './sides.js';
import { headOf, noteTree } from './tree-files.js';

const MOST_LISTED = 100;

export interface Merge {
  files: string[];
  commit: string | null;
  new_branch: string | null;
  conflicts: string[];
  obstacle: Obstacle | null;
  meanwhile: {
    files: string[];
    branch: string | null;
    switched: boolean;
    has_start: boolean;
    operation: string | null;
  };
}

export function mergeTree(place: Workplace, path: string, dropped: readonly string[]): Promise<Merge | null> {
  return withSides(place, path, async (sides) => {
    const { tree, theirs, base, git } = sides;
    const [result, now, others] = await Promise.all([
      resultOf(sides, dropped),
      historyAt(theirs),
      differences(theirs, base),
    ]);
    const changes = [...result.changes, ...result.ignored];
    const start = base.history;
    const end = start && result.head;
    const [hasCommitted, hasSwitched] = [end?.head !== start?.head, end?.branch !== start?.branch];
    if (changes.length === 0 && !hasCommitted && !hasSwitched) return null;

    const [merged, planned, hasStart] = await Promise.all([
      mergeFiles(sides, changes),
      start && end && now ? planMove(sides, start, end, now) : NO_MOVE,
      isAncestor(git, start?.head ?? null, now?.head ?? null),
    ]);
    const conflicts = [...new Set([...merged.conflicts, ...planned.conflicts])];
    const fits = conflicts.length === 0 && !planned.obstacle;
    const plan = fits ? { head: headOf(now), meanwhile: others, files: merged.files, move: planned.move } : undefined;
    noteTree(place, { ...tree, result, plan });

    const shown = (paths: readonly BytePath[]): string[] => theirs.tree.allShown(paths);
    const { repository } = theirs.tree;
    return {
      files: shown(pathsOf(changes)),
      commit: hasCommitted ? (end?.head ?? null) : null,
      new_branch: hasSwitched && end?.branch ? shortName(end.branch) : null,
      conflicts: shown(conflicts),
      obstacle: planned.obstacle,
      meanwhile: {
        files: shown(others.slice(0, MOST_LISTED).map((one) => one.path)),
        branch: now?.branch ? shortName(now.branch) : null,
        switched: now?.branch !== start?.branch,
        has_start: hasStart,
        operation: repository && (await operationIn(repository)),
      },
    };
  });
}

/** It reads the files themselves, since a file that git ignores may be in a new one's place. */
async function mergeFiles({ ours, theirs }: Sides, changes: readonly Difference[]) {
  const paths = pathsOf(changes);
  const current = await storeFiles(theirs, statFiles(theirs, paths));
  const [files, conflicts]: [Difference[], BytePath[]] = [[], obstructed(theirs.tree.top, changes)];
  for (const { path, before, after } of changes) {
    const other = current.get(path);
    const { value, meets } = await mergeVersions(ours.git, before, after, other);
    if (meets) conflicts.push(path);
    else if (!sameEntry(value, other)) files.push({ path, before: other, after: value });
  }
  return { files, conflicts };
}

/** The files that could be written only by removing something else: a folder of their name, or a file above them. */
export function obstructed(top: string, changes: readonly Difference[]): BytePath[] {
  const stat = statter(top);
  const removed = new Set(changes.flatMap(({ path, after }) => (after ? [] : path)));
  const isFile = (folder: BytePath): boolean => stat(folder)?.isDirectory() === false && !removed.has(folder);
  return changes.flatMap(({ path, after }) =>
    after && (stat(path)?.isDirectory() || foldersOf(path).some(isFile)) ? path : [],
  );
}
