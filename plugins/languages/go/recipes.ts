import type { Node } from 'web-tree-sitter';
import { type ImportedName, nodes, type RewriteSyntax } from '../../../sdk/index.js';

/** A package is named by the end of its path, but for a major version. */
const packageOf = (path: string): string =>
  path
    .slice(1, -1)
    .replace(/[/.]v\d+$/, '')
    .replace(/^.*[/-]/, '');

const importedBy = (statement: Node): ImportedName[] =>
  nodes.nodesIn(statement, ['import_spec']).map((item) => ({
    name: nodes.field(item, 'name')?.text ?? packageOf(nodes.field(item, 'path')?.text ?? ''),
    item: nodes.spanOf(item),
    list: item.parent?.type === 'import_spec_list' ? 'any' : undefined,
    alone: `import ${item.text}`,
  }));

export const rewriting: RewriteSyntax = {
  sequences: ['source_file', 'block', 'statement_list', 'field_declaration_list', 'expression_case', 'default_case'],
  lists: ['argument_list', 'parameter_list', 'block'],
  collections: ['literal_value'],
  loose: ['binary_expression', 'unary_expression'],
  members: ['selector_expression', 'qualified_type'],
  calls: ['call_expression'],
  postfix: ['index_expression', 'slice_expression', 'type_assertion_expression'],
  contexts: [
    'func f() { % }',
    'func f() { _ = % }',
    'var v %',
    'var v = T{%}',
    'var v = T%',
    'func f(%) {}',
    'type T struct { % }',
  ],
  plainTypes: /^(string|bool|byte|rune|error|any|nil|map|u?int\d*|float\d+)$/,
  isCompiled: true,
  columns: 'bytes',
  imports: ['import_declaration'],
  importedBy,
  isPrologue: ({ type }) => type === 'package_clause',
};
