import type { Node } from 'web-tree-sitter';
import { type Exit, type Handler, nodes, type ShortcutSyntax } from '../../../sdk/index.js';

const { argumentsOf, branchesBy, calleeOf, dottedName, exitBy, field, headAndRest, nodesIn, partsOf } = nodes;

const CALLS = ['call_expression', 'macro_invocation'];

/** A panic is swallowed when nothing looks at what `catch_unwind` returns. */
function discardedUnwind(node: Node): Handler[] {
  if (!/(?:^|\.)catch_unwind$/.test(calleeOf(node))) return [];
  const { parent } = node;
  const isDiscarded =
    parent?.type === 'expression_statement' ||
    field(parent, 'pattern')?.text.startsWith('_') ||
    /^(?:ok|unwrap_or\w*)$/.test(field(parent, 'field')?.text ?? '');
  return isDiscarded ? [{ node, guarded: argumentsOf(node), response: [], catchesAll: true }] : [];
}

function exitsIn(root: Node): Exit[] {
  const isImported = nodesIn(root, ['use_declaration']).some((use) => /\bprocess\..*\bexit\b/.test(dottedName(use)));
  return nodesIn(root, ['call_expression'])
    .filter(
      (call) =>
        /^(?:(?:std\.)?process|libc)\._?exit$/.test(calleeOf(call)) || (isImported && calleeOf(call) === 'exit'),
    )
    .map(exitBy);
}

function testsIn(root: Node): Node[] {
  return nodesIn(root, ['attribute_item'])
    .filter((attribute) => /^(?:\w+\.)?test$/.test(dottedName(attribute)))
    .flatMap((attribute) => {
      let item = attribute.nextNamedSibling;
      while (item && (item.isExtra || item.type === 'attribute_item')) item = item.nextNamedSibling;
      return item ?? [];
    });
}

export const shortcuts: ShortcutSyntax = {
  calls: CALLS,
  literals: ['string_literal', 'raw_string_literal', 'char_literal', 'integer_literal', 'float_literal'],
  constantNames: /^(?:Ok|Some|None|vec|Vec|String|HashMap|Default|default|new|from)$/,
  isIdle: (statement) => statement.type === 'let_declaration' && nodesIn(statement, CALLS).length === 0,
  throws: (statement) => /^(?:todo|unimplemented|unreachable|panic)$/.test(field(statement, 'macro')?.text ?? ''),
  branchesIn: (root) => [
    ...branchesBy(root, ['if_expression'], 'condition', 'consequence'),
    ...branchesBy(root, ['match_arm'], 'pattern', 'value'),
  ],
  entriesIn: (root) =>
    nodesIn(root, ['call_expression'])
      .filter((call) => /Map\.from$/.test(calleeOf(call)))
      .flatMap((map) => partsOf(argumentsOf(map)[0]).flatMap(headAndRest)),
  handlersIn: (root) => nodesIn(root, ['call_expression']).flatMap(discardedUnwind),
  exitsIn,
  testsIn,
};
