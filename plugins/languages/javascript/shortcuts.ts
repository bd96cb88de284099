import type { Node } from 'web-tree-sitter';
import { type Exit, type Handler, nodes, type ShortcutSyntax } from '../../../sdk/index.js';
import { declarationsIn } from './declarations.js';

const { argumentsOf, branchesBy, calleeOf, exitBy, field } = nodes;
const { headAndRest, isConsequenceOf, nodesIn, partsOf, statementsOf } = nodes;

const CALLS = ['call_expression', 'new_expression'];
const EXIT = /(?:^|\.)(?:process\.(?:exit|reallyExit|abort)|Deno\.exit)$/;
const MAIN_GUARD = /^(?![\s\S]*!)[\s\S]*(?:require\.main|import\.meta\.main|process\.argv\[1\])/;

function isIdle(statement: Node): boolean {
  const { type } = statement;
  const onlyReads = type.endsWith('_declaration') || field(statement, 'operator')?.type === 'void';
  return (
    type === 'debugger_statement' || (onlyReads && nodesIn(statement, [...CALLS, 'await_expression']).length === 0)
  );
}

function catchClause(node: Node): Handler {
  const [guarded, response] = [statementsOf(field(node.parent, 'body')), statementsOf(field(node, 'body'))];
  return { node, guarded, response, catchesAll: true };
}

function catchCall(call: Node): Handler[] {
  const method = field(call, 'function');
  const [node, promise] = [field(method, 'property'), field(method, 'object')];
  if (node?.text !== 'catch' || !promise) return [];
  const [callback] = argumentsOf(call);
  const body = field(callback, 'body');
  if (!body && !/\bnoop$/i.test(callback?.text ?? '')) return [];
  return [{ node, guarded: [promise], response: statementsOf(body), catchesAll: true }];
}

function exitsIn(root: Node): Exit[] {
  const imported = partsOf(root)
    .filter((statement) => /^["'](?:node:)?process["']$/.test(field(statement, 'source')?.text ?? ''))
    .flatMap((statement) => nodesIn(statement, ['import_specifier']))
    .filter((specifier) => EXIT.test(`process.${field(specifier, 'name')?.text}`))
    .map((specifier) => partsOf(specifier).at(-1)?.text);
  return nodesIn(root, ['call_expression'])
    .filter((call) => imported.includes(calleeOf(call)) || EXIT.test(calleeOf(call)))
    .map(exitBy);
}

const handlesSignal = (node: Node): boolean => /^["']SIG[A-Z\d]+["']$/.test(argumentsOf(node)[0]?.text ?? '');

export const shortcuts: ShortcutSyntax = {
  calls: CALLS,
  literals: ['string', 'template_string', 'number'],
  constantNames: /^(?:NaN|Infinity|Promise|Map|Set)$/,
  isIdle,
  throws: ({ type }) => type === 'throw_statement',
  branchesIn: (root) => [
    ...branchesBy(root, ['if_statement', 'ternary_expression'], 'condition', 'consequence'),
    ...branchesBy(root, ['switch_case'], 'value', 'body'),
  ],
  entriesIn: (root) => [
    ...branchesBy(root, ['pair'], 'key', 'value'),
    ...nodesIn(root, ['new_expression'])
      .filter((node) => field(node, 'constructor')?.text === 'Map')
      .flatMap((map) => partsOf(argumentsOf(map)[0]).flatMap(headAndRest)),
  ],
  handlersIn: (root) => [
    ...nodesIn(root, ['catch_clause']).map(catchClause),
    ...nodesIn(root, ['call_expression']).flatMap(catchCall),
  ],
  exitsIn,
  isEntryPoint: (node) => isConsequenceOf(node, MAIN_GUARD) || handlesSignal(node),
  declarationsIn,
};
