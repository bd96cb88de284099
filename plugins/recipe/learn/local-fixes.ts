// Which edit of a change fixed which diagnostic.
import { type Diagnostic, groupBy } from '../../../sdk/index.js';
import { commonAncestor, isSequence, outwards, partAt, statementOf } from '../syntax/parts.js';
import { spanAt } from '../syntax/places.js';
import type { Part, Source } from '../syntax/source.js';
import { type Edit, TreeDiff } from './tree-diff.js';

/** An edit within the statement that a diagnostic points at. */
export interface LocalFix extends Edit {
  readonly diagnostic: Diagnostic;
  /** What the diagnostic points at. */
  readonly marked: Part;
  readonly diff: TreeDiff;
}

export interface Attribution {
  readonly fixes: LocalFix[];
  /** The edits that are at no diagnostic. */
  readonly elsewhere: Edit[];
}

export function attribute(before: Source, after: Source, diagnostics: readonly Diagnostic[]): Attribution {
  const marks = diagnostics.map((diagnostic) => ({
    diagnostic,
    marked: partAt(before, spanAt(before, diagnostic).start),
    edits: [] as Edit[],
  }));
  const diff = new TreeDiff(
    before,
    after,
    marks.map(({ marked }) => marked),
  );
  const marksIn = groupBy(marks, ({ marked }) => statementOf(before, marked));
  const elsewhere: Edit[] = [];
  for (const edit of diff.edits) {
    const near = isSequence(before, edit.old) ? [] : (marksIn.get(statementOf(before, edit.old)) ?? []);
    const depths = near.map(({ marked }) => outwards(commonAncestor(edit.old, marked)).length);
    for (const [at, mark] of near.entries()) if (depths[at] === Math.max(...depths)) mark.edits.push(edit);
    if (near.length === 0 && !diff.isNewAtTop(edit)) elsewhere.push(edit);
  }
  const fixes = marks.flatMap(({ diagnostic, marked, edits: [first, ...others] }): LocalFix[] => {
    if (!first) return [];
    const old = commonAncestor(first.old, ...others.map((edit) => edit.old));
    const now = others.length === 0 ? first.now : [diff.counterparts.get(old) ?? []].flat();
    return [{ diagnostic, marked, diff, old, now }];
  });
  return { fixes, elsewhere };
}
