// A config that is written in JavaScript, as the data that it spells out.
import type { Node } from 'web-tree-sitter';
import { groupBy, type Json } from '../../../../sdk/index.js';
import { bareCode, childrenOf, stringOf } from './bare-code.js';

const WRAPPERS = ['parenthesized_expression', 'as_expression', 'satisfies_expression'];

/** Code that is not data is a list: its own text, then the objects and the items of the arrays in it. */
export function javascriptValue(node: Node): Json {
  const { type } = node;
  const [first] = childrenOf(node);
  if (type === 'program' || type === 'array') return childrenOf(node).flatMap(javascriptValue).filter(isSaid);
  if (type === 'object') return objectOf(node);
  if (type === 'true' || type === 'false') return type === 'true';
  if (type === 'number' && Number.isFinite(Number(node.text))) return Number(node.text);
  if (first && WRAPPERS.includes(type)) return javascriptValue(first);
  return stringOf(node) ?? codeOf(node);
}

const isSaid = (value: Json): boolean => value !== '';

function codeOf(node: Node): Json {
  const inside: Json[] = [];
  const code = bareCode(node, (part) => {
    if (part.type !== 'object' && part.type !== 'array') return undefined;
    const name = nameGivenTo(part);
    inside.push(name === undefined ? javascriptValue(part) : { [name]: javascriptValue(part) });
    return '';
  });
  return inside.length === 0 ? code : [code, ...inside.flat()];
}

/** `const ignores = []` and ESLint's `globalIgnores([])` say what `ignores: []` says. */
function nameGivenTo({ parent }: Node): string | undefined {
  if (parent?.type === 'variable_declarator') return parent.childForFieldName('name')?.text;
  const callee = parent?.type === 'arguments' ? parent.parent?.childForFieldName('function')?.text : undefined;
  return callee === 'globalIgnores' ? 'ignores' : undefined;
}

/** Spreads, methods and shorthands go under the key `...`, with their positions, since a later member wins. */
function objectOf(node: Node): Json {
  const keyOf = (member: Node): string => {
    const key = member.childForFieldName('key');
    return key ? (stringOf(key) ?? bareCode(key)) : '...';
  };
  const valueIn = (member: Node): Json => javascriptValue(member.childForFieldName('value') ?? member);
  const all = childrenOf(node);
  const placed = (member: Node): Json[] => [all.indexOf(member), valueIn(member)].flat();
  return Object.fromEntries(
    [...groupBy(all, keyOf)].map(([key, members]) => [
      key,
      key === '...' ? members.flatMap(placed) : (members.map(valueIn).at(-1) ?? null),
    ]),
  );
}
