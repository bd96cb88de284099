import type { Node } from 'web-tree-sitter';
import { type Exit, type Handler, nodes, type ShortcutSyntax } from '../../../sdk/index.js';

const { argumentsOf, branch, branchesBy, calleeOf, exitBy, field, isConsequenceOf, nodesIn, partsOf, statementsOf } =
  nodes;

const EXIT = /^(?:_?exit|quit)$|(?:^|\.)(?:sys\.exit|os\._exit|builtins\.(?:exit|quit))$/;
const MAIN_GUARD = /__name__\s*==\s*["']__main__|__main__["']\s*==\s*__name__/;

const isBroad = (errors: Node): boolean => /\b(?:Base)?Exception\b/.test(errors.text);

function isIdle(statement: Node): boolean {
  const { type } = statement;
  if (type === 'delete_statement') return nodesIn(statement, ['attribute', 'subscript']).length === 0;
  if (type !== 'assignment') return ['pass_statement', 'ellipsis', 'string'].includes(type);
  return field(statement, 'left')?.type === 'identifier' && nodesIn(statement, ['call', 'await']).length === 0;
}

function exceptClause(node: Node): Handler {
  const errors = field(node, 'value');
  return {
    node,
    guarded: statementsOf(field(node.parent, 'body')),
    response: statementsOf(partsOf(node).at(-1)),
    catchesAll: !errors || isBroad(errors),
  };
}

function suppressions(statement: Node): Handler[] {
  return partsOf(partsOf(statement)[0])
    .flatMap((item) => field(item, 'value') ?? [])
    .filter((manager) => /^(?:contextlib\.)?suppress$/.test(calleeOf(manager)))
    .map((node) => ({
      node,
      guarded: statementsOf(field(statement, 'body')),
      response: [],
      catchesAll: isBroad(node),
    }));
}

function exitsIn(root: Node): Exit[] {
  const defined = new Set(nodesIn(root, ['function_definition']).map((node) => field(node, 'name')?.text));
  const calls = nodesIn(root, ['call']).filter((call) => EXIT.test(calleeOf(call)) && !defined.has(calleeOf(call)));
  const raised = nodesIn(root, ['raise_statement'])
    .flatMap((statement) => partsOf(statement).slice(0, 1))
    .filter((error) => (field(error, 'function') ?? error).text === 'SystemExit');
  return [...calls, ...raised].map(exitBy);
}

const handlesSignal = (node: Node): boolean => calleeOf(node) === 'signal.signal' && argumentsOf(node).length === 2;

const handlesInterrupt = (node: Node): boolean =>
  node.type === 'except_clause' && field(node, 'value')?.text === 'KeyboardInterrupt';

export const shortcuts: ShortcutSyntax = {
  calls: ['call'],
  literals: ['string', 'integer', 'float'],
  constantNames: /^(?:list|dict|set|tuple|frozenset|NotImplemented)$/,
  isIdle,
  throws: ({ type }) => type === 'raise_statement',
  branchesIn: (root) => [
    ...branchesBy(root, ['if_statement', 'elif_clause'], 'condition', 'consequence'),
    ...nodesIn(root, ['conditional_expression']).flatMap((node) => branch(partsOf(node)[1], [partsOf(node)[0]])),
    ...nodesIn(root, ['case_clause']).flatMap((node) => branch(partsOf(node)[0], [field(node, 'consequence')])),
  ],
  entriesIn: (root) => branchesBy(root, ['pair'], 'key', 'value'),
  handlersIn: (root) => [
    ...nodesIn(root, ['except_clause']).map(exceptClause),
    ...nodesIn(root, ['with_statement']).flatMap(suppressions),
  ],
  exitsIn,
  isEntryPoint: (node) => isConsequenceOf(node, MAIN_GUARD) || handlesSignal(node) || handlesInterrupt(node),
};
