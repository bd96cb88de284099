import type { Node } from 'web-tree-sitter';
import type { Language } from '../../../sdk/index.js';
import { layoutOf } from '../text/source-reader.js';
import type { SourceText } from '../text/source-text.js';

const QUOTED = /^(\w*)['"]([^'"]*)['"]$/;

/** What is left of a file without its comments and layout. Where no grammar reads all of it, indentation stays. */
export function substanceOf({ path, text, tree, syntax, liveLines }: SourceText): string {
  if (tree && syntax && !tree.hasError && !layoutOf(syntax, path, text).markup) {
    try {
      return shapeOf(tree, syntax);
    } catch (error) {
      // Too deeply nested to walk.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return liveLines.flatMap((line) => line.trimEnd() || []).join('\n');
}

function shapeOf(node: Node, syntax: Language): string {
  if (syntax.comments.includes(node.type)) return '';
  if (syntax.strings.includes(node.type))
    return syntax.isDocumentation?.(node) ? '' : JSON.stringify(node.text.replace(QUOTED, '$1"$2"'));
  if (node.childCount === 0) return node.isExtra || !node.parent ? '' : node.text;

  const parts = node.children.map((child) => shapeOf(child, syntax)).filter(Boolean);
  if (node.type === 'parenthesized_expression') return parts.slice(1, -1).join(' ');
  // Formatters add and drop a last comma or semicolon.
  if (parts.at(-1) === ';') parts.pop();
  if (parts.at(-2) === ',' && /^[)\]}]$/.test(parts.at(-1) ?? '') && parts.at(-3) !== ',') parts.splice(-2, 1);
  return parts.length === 0 ? '' : `${node.type}(${parts.join(' ')})`;
}
