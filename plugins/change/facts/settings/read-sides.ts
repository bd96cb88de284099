// Each side of an edit as data, in which layout and comments make no difference.
import { isAmong, type Json } from '../../../../sdk/index.js';
import type { Edit } from '../../read-edits.js';
import type { Terms } from '../../terms-schema.js';
import { configOf, isData } from '../../text/config-keys.js';
import { isMakefile, makefileParts } from '../../text/makefile-parts.js';
import type { SourceText } from '../../text/source-text.js';
import { javascriptValue } from './javascript-value.js';
import { activeStatements, pythonStatements } from './python-statements.js';

/** Null where there is no file, and undefined where it cannot be read. */
export type Sides = Record<'before' | 'after', Json | undefined>;

/** All that is known of a link or a binary file. */
const HASH = /^[0-9a-f]{40}$/;

export function readSides(edit: Edit, terms: Terms): Sides {
  const { path, status, before, after } = edit;
  const pattern = Object.entries(terms.check_code ?? {}).find(([files]) => isAmong(path, [files]))?.[1];
  if (pattern !== undefined && before.tree?.type === 'module' && after.tree?.type === 'module') {
    return {
      before: activeStatements(before.tree, before.tree, pattern),
      after: activeStatements(after.tree, before.tree, pattern),
    };
  }
  return { before: status === 'added' ? null : dataOf(before), after: status === 'deleted' ? null : dataOf(after) };
}

function dataOf({ path, text, lines, tree }: SourceText): Json | undefined {
  if (HASH.test(text)) return undefined;
  if (isData(path)) return configOf(path, text);
  if (isMakefile(path)) {
    const { recipes, lines: others } = makefileParts(text);
    return { recipes, lines: [...others] };
  }
  if (/\.(ba|z)?sh$/.test(path) || /^#!.*\b(ba|da|z)?sh\b/.test(text)) return { script: text };
  // The grammar may be behind the language, so code that it does not know is still read, by line.
  if (tree?.type === 'module' && !tree.hasError) return pythonStatements(tree);
  if (tree && /\.[cm]?[jt]sx?$/.test(path) && !tree.hasError) return javascriptValue(tree);
  return lines.map((line) => line.trimEnd()).filter(Boolean);
}
