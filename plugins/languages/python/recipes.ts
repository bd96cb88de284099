import type { Node } from 'web-tree-sitter';
import { type ImportedName, nodes, type RewriteSyntax } from '../../../sdk/index.js';

function importedBy(statement: Node): ImportedName[] {
  const module =
    statement.type === 'future_import_statement' ? '__future__' : nodes.field(statement, 'module_name')?.text;
  return statement.childrenForFieldName('name').map((item) => ({
    name: (nodes.field(item, 'alias') ?? item.firstNamedChild ?? item).text,
    item: nodes.spanOf(item),
    list: module,
    alone: `${module ? `from ${module} ` : ''}import ${item.text}`,
  }));
}

export const rewriting: RewriteSyntax = {
  sequences: ['module', 'block'],
  lists: ['argument_list', 'parameters'],
  collections: ['dictionary'],
  loose: [
    'binary_operator',
    'boolean_operator',
    'comparison_operator',
    'unary_operator',
    'not_operator',
    'conditional_expression',
    'await',
    'lambda',
    'named_expression',
  ],
  members: ['attribute'],
  calls: ['call'],
  postfix: ['subscript'],
  contexts: ['f(%)', '{%}', 'def f(%): pass', 'v: %', '%\ndef f(): pass', 'try: pass\n%'],
  plainTypes: /^(str|int|float|bool|bytes|None|object|list|dict|set|tuple|Any|Unknown|Optional|builtins)$/,
  columns: 'characters',
  imports: ['import_statement', 'import_from_statement', 'future_import_statement'],
  importedBy,
  isPrologue: ({ type, firstChild }) => type === 'expression_statement' && firstChild?.type === 'string',
};
