import type { Node } from 'web-tree-sitter';
import { type ImportedName, nodes, type RewriteSyntax } from '../../../sdk/index.js';

function namesIn(item: Node | undefined, prefix?: string): ImportedName[] {
  if (!item) return [];
  const inFull = (text = ''): string => (prefix ? `${prefix}::${text}` : text);
  if (item.type === 'scoped_use_list') {
    const path = inFull(nodes.field(item, 'path')?.text);
    return nodes.partsOf(nodes.field(item, 'list')).flatMap((inner) => namesIn(inner, path));
  }
  const name = (nodes.field(item, 'alias') ?? nodes.field(item, 'name') ?? item).text;
  return [{ name, item: nodes.spanOf(item), list: prefix, alone: `use ${inFull(item.text)};` }];
}

export const rewriting: RewriteSyntax = {
  sequences: ['source_file', 'block', 'declaration_list', 'field_declaration_list', 'match_block'],
  lists: ['arguments', 'parameters', 'type_arguments', 'block'],
  collections: ['field_initializer_list'],
  loose: [
    'binary_expression',
    'unary_expression',
    'reference_expression',
    'type_cast_expression',
    'range_expression',
    'closure_expression',
  ],
  members: ['field_expression', 'scoped_identifier', 'scoped_type_identifier'],
  calls: ['call_expression'],
  postfix: ['index_expression', 'try_expression', 'await_expression'],
  contexts: [
    'fn f() { % }',
    'let v: %;',
    'fn f(%) {}',
    'struct S { % }',
    'let v = S { % };',
    'let v = S %;',
    'match v { % }',
    'let % = v;',
  ],
  plainTypes: /^(str|String|bool|char|[iuf]\d+|[iu]size|mut|Option|Result|Vec|Box)$/,
  isCompiled: true,
  columns: 'characters',
  imports: ['use_declaration'],
  // What `pub use` brings in is for other files too.
  importedBy: (statement) => (statement.firstChild?.type === 'use' ? namesIn(nodes.field(statement, 'argument')) : []),
  isPrologue: ({ type, text }) => type === 'inner_attribute_item' || /^\/[/*]!/.test(text),
};
