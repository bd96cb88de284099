// The grammar leaves a macro's input as tokens. Where that is ordinary code, it is parsed a second time.
import type { Node } from 'web-tree-sitter';
import { Form, parseLike } from '../../../sdk/index.js';

/** Gives nothing if the code has a syntax error. Lines are counted from where `tokens` stands in its file. */
export function reread(tokens: Node, code: string, read: (root: Node) => Form[]): Form[] | undefined {
  const tree = parseLike(tokens.tree, code);
  const placed = ({ kind, parts, text, line }: Form): Form =>
    new Form(kind, parts.map(placed), text, line === -1 ? line : line + tokens.startPosition.row);
  try {
    return !tree || tree.rootNode.hasError ? undefined : read(tree.rootNode).map(placed);
  } finally {
    tree?.delete();
  }
}
