import type { Node } from 'web-tree-sitter';
import type { Span } from '../repairs/draft.js';
import type { Branch, Exit } from './language.js';

/** Nodes that only hold others, in any of the grammars. */
const HOLDERS = new Set([
  'block',
  'statement_block',
  'statement_list',
  'constructor_body',
  'expression_statement',
  'parenthesized_expression',
]);

/** The node itself may be among them. A keyword, which can share its name with a type of node, is not. */
export const nodesIn = (node: Node, types: readonly string[]): Node[] =>
  node.descendantsOfType([...types]).filter(({ isNamed }) => isNamed);

/** Without comments. */
export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter(({ isExtra }) => !isExtra) ?? [];

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

/** The nearest comes first. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

export const spanOf = ({ startIndex, endIndex }: Node): Span => ({ start: startIndex, end: endIndex });

export const encloses = (outer: Node, inner: Node): boolean =>
  outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;

/** The statements of a block, or the one statement or expression that stands in place of one. */
export function statementsOf(node: Node | null | undefined): Node[] {
  if (!node || node.type === 'empty_statement') return [];
  return HOLDERS.has(node.type) ? partsOf(node).flatMap(statementsOf) : [node];
}

/** A name with dots between its words, however it is spelt: `process.exit` for `process?.['exit']`. */
export const dottedName = (node: Node | undefined): string => node?.text.match(/[\w$]+/g)?.join('.') ?? '';

export const calleeOf = (call: Node | undefined): string => dottedName(field(call, 'function'));

export const argumentsOf = (call: Node | undefined): Node[] => partsOf(field(call, 'arguments'));

export const exitBy = (call: Node): Exit => ({ node: call, status: argumentsOf(call)[0] });

/** The nodes of these types, as branches that have their two halves in these fields. */
export function branchesBy(root: Node, types: readonly string[], when: string, outcome: string): Branch[] {
  return nodesIn(root, types).flatMap((node) => branch(field(node, when), node.childrenForFieldName(outcome)));
}

export function branch(when: Node | undefined, outcome: readonly (Node | undefined)[]): Branch[] {
  return when ? [{ when, outcome: outcome.filter((node) => !node?.isExtra).flatMap(statementsOf) }] : [];
}

/** A node whose first part chooses, and whose others follow from it. */
export function headAndRest(node: Node): Branch[] {
  const [head, ...rest] = partsOf(node);
  return branch(head, rest);
}

/** Whether a node is what an `if` runs when a condition like this holds. */
export function isConsequenceOf(node: Node, condition: RegExp): boolean {
  const { parent } = node;
  if (parent?.type !== 'if_statement' || field(parent, 'consequence')?.id !== node.id) return false;
  return condition.test(field(parent, 'condition')?.text ?? '');
}
