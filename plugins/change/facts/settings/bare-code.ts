import type { Node } from 'web-tree-sitter';

const UNSAID = new Set(['comment', 'line_continuation', ',', ';', 'type_annotation', 'type', '->']);
/** Under these, parentheses decide what binds first. */
const BINDS = /operator|binary|unary|ternary|conditional|attribute|member|call|await|subscript/;

export const childrenOf = (node: Node): Node[] => node.namedChildren.filter(({ type }) => type !== 'comment');

/** A string's text between its quotes, if nothing is put into it. */
export function stringOf(node: Node): string | undefined {
  const isFixed = node.namedChildren.every(({ type }) => !/interpolation|substitution/.test(type));
  if (!['string', 'template_string'].includes(node.type) || !isFixed) return undefined;
  return node.text.replace(/^\w*("""|'''|["'`])([\s\S]*)\1$/, '$2').replace(/\\(["'])/g, '$1');
}

/** JavaScript or Python without what does not run: layout, comments, docstrings and types. `replace` may stand in for a part. */
export function bareCode(node: Node, replace: (part: Node) => string | undefined = () => undefined): string {
  const tokens: string[] = [];
  // A stack, since a long chain of calls is as deep as it is long.
  const pending: (Node | string)[] = [node];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const parts = typeof next === 'string' ? next : (replace(next) ?? partsOf(next));
    if (typeof parts !== 'string') for (const part of parts.toReversed()) pending.push(part);
    else tokens.push(/\w$/.test(tokens.at(-1) ?? '') && /^\w/.test(parts) ? ` ${parts}` : parts);
  }
  return tokens.join('');
}

function partsOf(node: Node): string | (Node | string)[] {
  const { type, children } = node;
  const string = stringOf(node);
  if (UNSAID.has(type) || (type === ':' && node.nextSibling?.type === 'type')) return [];
  if (string !== undefined) return node.parent?.type === 'expression_statement' ? [] : JSON.stringify(string);
  if (children.length === 0 || type.endsWith('string')) return node.text;
  if (type === 'block') return ['{', ...children, '}'];
  const isLoneParameter = node.parent?.type === 'arrow_function' && childrenOf(node).length === 1;
  const hasIdleParentheses =
    type === 'parenthesized_expression'
      ? !BINDS.test(node.parent?.type ?? '')
      : type === 'formal_parameters' && isLoneParameter;
  return hasIdleParentheses ? children.slice(1, -1) : children;
}
