import type { Node } from 'web-tree-sitter';
import { type Handler, nodes, type ShortcutSyntax } from '../../../sdk/index.js';

const { branchesBy, calleeOf, exitBy, field, headAndRest, nodesIn, partsOf, statementsOf } = nodes;

const CALLS = ['call_expression'];

function isIdle(statement: Node): boolean {
  const isDiscarded = statement.type === 'assignment_statement' && field(statement, 'left')?.text === '_';
  return (isDiscarded || statement.type.endsWith('_declaration')) && nodesIn(statement, CALLS).length === 0;
}

const recovers = (node: Node): boolean => nodesIn(node, CALLS).some((call) => calleeOf(call) === 'recover');

/** A deferred function that calls `recover` guards the statements after it. */
function deferredRecovery(node: Node): Handler[] {
  const statements = statementsOf(field(field(partsOf(node)[0], 'function'), 'body'));
  if (!statements.some(recovers)) return [];
  const guarded = partsOf(node.parent).filter(({ startIndex }) => startIndex >= node.endIndex);
  return [{ node, guarded, response: statements.flatMap(besidesRecovering), catchesAll: true }];
}

function besidesRecovering(statement: Node): Node[] {
  if (statement.type === 'if_statement') return statementsOf(field(statement, 'consequence'));
  const value = partsOf(field(statement, 'right'))[0] ?? statement;
  return calleeOf(value) === 'recover' ? [] : [statement];
}

export const shortcuts: ShortcutSyntax = {
  calls: CALLS,
  literals: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal', 'int_literal', 'float_literal'],
  constantNames: /^(?:make|new)$/,
  isIdle,
  throws: (statement) => calleeOf(statement) === 'panic',
  branchesIn: (root) => [
    ...branchesBy(root, ['if_statement'], 'condition', 'consequence'),
    ...nodesIn(root, ['expression_case']).flatMap(headAndRest),
  ],
  entriesIn: (root) => nodesIn(root, ['keyed_element']).flatMap(headAndRest),
  handlersIn: (root) => nodesIn(root, ['defer_statement']).flatMap(deferredRecovery),
  exitsIn: (root) =>
    nodesIn(root, CALLS)
      .filter((call) => /^(?:os|syscall)\.Exit$/.test(calleeOf(call)))
      .map(exitBy),
};
