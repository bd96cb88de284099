import type { Node } from 'web-tree-sitter';
import { type ImportedName, nodes, type RewriteSyntax } from '../../../sdk/index.js';

function importedBy(statement: Node): ImportedName[] {
  const source = nodes.field(statement, 'source')?.text;
  const opening = statement.child(1)?.type === 'type' ? 'import type' : 'import';
  const closing = `from ${source}${statement.text.endsWith(';') ? ';' : ''}`;
  const clause = nodes.partsOf(statement).find(({ type }) => type === 'import_clause');
  return nodes.partsOf(clause).flatMap((part): ImportedName[] => {
    if (part.type !== 'named_imports') {
      const name = (part.lastNamedChild ?? part).text;
      return [{ name, item: nodes.spanOf(part), alone: `${opening} ${part.text} ${closing}` }];
    }
    return nodes.partsOf(part).map((item) => ({
      name: item.lastNamedChild?.text ?? '',
      item: nodes.spanOf(item),
      list: `${opening} ${source?.slice(1, -1)}`,
      alone: `${opening} { ${item.text} } ${closing}`,
    }));
  });
}

export const rewriting: RewriteSyntax = {
  sequences: [
    'program',
    'statement_block',
    'class_body',
    'interface_body',
    'object_type',
    'switch_body',
    'switch_case',
    'switch_default',
  ],
  lists: ['arguments', 'formal_parameters', 'type_arguments', 'statement_block'],
  collections: ['object'],
  loose: [
    'binary_expression',
    'unary_expression',
    'ternary_expression',
    'await_expression',
    'yield_expression',
    'as_expression',
    'satisfies_expression',
    'assignment_expression',
    'arrow_function',
    'sequence_expression',
    'union_type',
    'intersection_type',
    'function_type',
    'constructor_type',
    'conditional_type',
  ],
  members: ['member_expression', 'nested_type_identifier'],
  calls: ['call_expression', 'new_expression'],
  postfix: ['subscript_expression', 'non_null_expression', 'array_type'],
  contexts: [
    '({ % })',
    'f%',
    '(%)',
    'let %',
    'let v: %',
    'function f(%) {}',
    'class C { % }',
    'interface I { % }',
    'try {} %',
    '<a % />',
    "import { % } from 'm'",
  ],
  plainTypes:
    /^(string|number|boolean|bigint|symbol|object|undefined|null|void|never|unknown|any|true|false|readonly|Promise|Date)$/,
  columns: 'utf16',
  imports: ['import_statement'],
  importedBy,
  isPrologue: ({ type, firstChild }) =>
    type === 'hash_bang_line' || (type === 'expression_statement' && firstChild?.type === 'string'),
};
