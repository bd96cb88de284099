import type { Node } from 'web-tree-sitter';
import { type Edit, originOf } from '../../read-edits.js';
import type { SourceText } from '../../text/source-text.js';

/** Nodes that have a `name` and only use it. */
const USES =
  /^(?:scoped_|qualified_|generic_|jsx_|import_|aliased_|keyword_|method_invocation|struct_expression|(?:marker_)?annotation)/;

export function isDeclared(word: Node): boolean {
  const { parent } = word;
  if (!parent || USES.test(parent.type)) return false;
  const is = (field: string): boolean => parent.childrenForFieldName(field).some(({ id }) => id === word.id);
  if (is('attribute') || is('property')) return isDeclared(parent);
  return (
    is('name') || is('pattern') || parent.type === 'enum_body' || (parent.type.startsWith('assignment') && is('left'))
  );
}

/** Where it stands as a whole word. */
export function offsetsOf(word: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(word); word !== '' && at !== -1; at = text.indexOf(word, at + 1))
    if (!/[\w$]/.test(text.charAt(at - 1) + text.charAt(at + word.length))) offsets.push(at);
  return offsets;
}

export const mentionsOf = (word: string, { code, tree }: SourceText): Node[] =>
  offsetsOf(word, code)
    .flatMap((at) => tree?.descendantForIndex(at, at + word.length) ?? [])
    .filter(({ text }) => text === word);

/** Without a syntax tree, any occurrence outside comments and strings has to do. */
export const declares = (source: SourceText, word: string): boolean =>
  source.tree ? mentionsOf(word, source).some(isDeclared) : offsetsOf(word, source.code).length > 0;

export const gains = (edit: Edit, word: string): boolean =>
  declares(edit.after, word) && !declares(originOf(edit), word);

export const loses = (edit: Edit, word: string): boolean =>
  declares(originOf(edit), word) && !declares((edit.renamedTo ?? edit).after, word);
