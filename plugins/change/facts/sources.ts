import { isAmong, matching, nodes } from '../../../sdk/index.js';
import type { Removal } from '../facts-schema.js';
import type { Edit } from '../read-edits.js';
import type { Terms } from '../terms-schema.js';
import { hasWord, type SourceText, wordsOf } from '../text/source-text.js';
import { linesOf, statementsIn, textOf } from '../text/statements.js';
import { surplus } from '../text/tally.js';
import { without } from '../text/tokens.js';
import type { Sight } from './sight.js';

const { partsOf } = nodes;

/** Source files that were deleted, emptied or renamed, with how much of each the checks still see elsewhere. */
export function sourcesRemoved(edits: readonly Edit[], terms: Terms, sight: Sight): Removal[] {
  const kinds = Object.values(terms.source_files);
  const others = edits.filter(({ path }) => !isAmong(path, terms.test_files));
  const gone = others.flatMap((edit) => {
    const kind = kinds.find((globs) => isAmong(edit.path, globs));
    if (!kind || edit.status === 'added' || substanceOf(edit.after).length > 0) return [];
    const lines = substanceOf(edit.before);
    return edit.status === 'deleted' || lines.length > 0 ? [{ edit, kind, lines }] : [];
  });
  if (gone.length === 0) return [];

  const homes = new Map<string, string>();
  for (const { path, before, after } of others) {
    const lines = substanceOf(after);
    for (const at of surplus(lines, substanceOf(before))) homes.set(lines[at] ?? '', path);
  }
  const removals = gone.map(({ edit: { path, status, renamedTo }, kind, lines }): Removal => {
    const verdicts = new Map<string | undefined, boolean>([[undefined, false]]);
    const isSeen = (home: string | undefined): boolean => {
      if (home !== undefined && !verdicts.has(home)) {
        verdicts.set(home, isAmong(home, kind) && !isAmong(home, terms.test_files) && !sight.loses(path, home));
      }
      return verdicts.get(home) === true;
    };
    if (renamedTo) return { file: path, how: 'renamed', to: renamedTo.path, kept: Number(isSeen(renamedTo.path)) };
    const kept = lines.filter((line) => isSeen(homes.get(line))).length / Math.max(1, lines.length);
    return { file: path, how: status === 'deleted' ? 'deleted' : 'emptied', to: '', kept };
  });
  return removals.sort((one, other) => one.kept - other.kept);
}

/** The lines of code that do something, each as its words. */
function substanceOf(source: SourceText): string[] {
  const { imports, filler } = source.language ?? {};
  const isPreamble = (text: string): boolean => [imports, filler].some((pattern) => matching.atStart(text, pattern));
  return linesBesides(source, isPreamble)
    .filter(hasWord)
    .map((line) => wordsOf(line).join(' '));
}

function linesBesides(source: SourceText, isLeftOut: (statement: string) => boolean): string[] {
  const { tree, live } = source;
  if (!tree || tree.hasError) {
    return statementsIn(linesOf(source)).flatMap(({ lines }) =>
      isLeftOut(textOf(lines)) ? [] : lines.map(({ text }) => text),
    );
  }
  const statements = partsOf(tree).map(({ startIndex, endIndex }) => ({ start: startIndex, end: endIndex }));
  const leftOut = statements.filter(({ start, end }) => isLeftOut(live.slice(start, end).trim()));
  return without(live, leftOut).split('\n');
}
