import type { Node } from 'web-tree-sitter';
import { type Branch, type Handler, nodes, type ShortcutSyntax } from '../../../sdk/index.js';

const { argumentsOf, branch, branchesBy, dottedName, exitBy, field, headAndRest, nodesIn, partsOf, statementsOf } =
  nodes;

const CALLS = ['method_invocation', 'object_creation_expression'];

function callsOf(root: Node, method: RegExp): Node[] {
  const nameOf = (call: Node): string => `${dottedName(field(call, 'object'))}.${field(call, 'name')?.text}`;
  return nodesIn(root, ['method_invocation']).filter((call) => method.test(nameOf(call)));
}

function catchClause(node: Node): Handler {
  return {
    node,
    guarded: statementsOf(field(node.parent, 'body')),
    response: statementsOf(field(node, 'body')),
    catchesAll: /\b(?:(?:Runtime)?Exception|Throwable)\b/.test(partsOf(node)[0]?.text ?? ''),
  };
}

/** Keys and values take turns. */
function entriesOf(map: Node): Branch[] {
  return argumentsOf(map).flatMap((key, at, all) => (at % 2 === 0 ? branch(key, [all[at + 1]]) : []));
}

export const shortcuts: ShortcutSyntax = {
  calls: CALLS,
  literals: ['string_literal', 'character_literal', 'decimal_integer_literal', 'decimal_floating_point_literal'],
  constantNames: /^(?:List|Set|Map|Optional|Collections|Arrays|of|asList|empty\w*)$/,
  isIdle: (statement) => statement.type === 'local_variable_declaration' && nodesIn(statement, CALLS).length === 0,
  throws: ({ type }) => type === 'throw_statement',
  branchesIn: (root) => [
    ...branchesBy(root, ['if_statement', 'ternary_expression'], 'condition', 'consequence'),
    ...nodesIn(root, ['switch_rule', 'switch_block_statement_group']).flatMap(headAndRest),
  ],
  entriesIn: (root) => callsOf(root, /\bMap\.(?:of|entry)$/).flatMap(entriesOf),
  handlersIn: (root) => nodesIn(root, ['catch_clause']).map(catchClause),
  exitsIn: (root) => callsOf(root, /\b(?:System\.exit|Runtime\.getRuntime\.(?:exit|halt))$/).map(exitBy),
};
