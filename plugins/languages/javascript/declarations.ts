import type { Node } from 'web-tree-sitter';
import { type Declaration, nodes, type ShortcutSyntax } from '../../../sdk/index.js';

const { field, partsOf } = nodes;

const VARIABLES = ['lexical_declaration', 'variable_declaration'];
const NAMED = [
  'function_signature',
  'class_declaration',
  'abstract_class_declaration',
  'enum_declaration',
  'internal_module',
  'module',
];

/** What a declaration file exports, and what it keeps to itself, are the types of its module: those may change. */
export const declarationsIn: NonNullable<ShortcutSyntax['declarationsIn']> = (root, { path, isNew }) => {
  const statements = partsOf(root);
  const isDeclarationFile = /\.d\.[cm]?ts$/.test(path);
  const isModule = statements.some(({ type }) => type === 'export_statement' || type === 'import_statement');
  return statements.map(unexported).flatMap((statement) => {
    const [declared] = statement.type === 'ambient_declaration' ? partsOf(statement) : [];
    if (declared?.type === 'statement_block') {
      return [{ node: statement, name: 'global' }, ...partsOf(declared).flatMap(valuesOf)];
    }
    const isOfAnotherModule = field(declared, 'name')?.type === 'string';
    if (isDeclarationFile && isModule && !isNew && !isOfAnotherModule) return [];
    const values = declared || isDeclarationFile ? valuesOf(declared ?? statement) : [];
    if (!isModule) return values;
    const augmentation = field(declared, 'body')?.text.replace(/\s/g, '');
    const isPrivate = !isDeclarationFile && statement.parent?.type !== 'export_statement';
    return values.map((value) => ({ ...value, ...(isOfAnotherModule ? { augmentation } : { isPrivate }) }));
  });
};

const unexported = (statement: Node): Node => field(statement, 'declaration') ?? statement;

function valuesOf(node: Node): Declaration[] {
  const named = VARIABLES.includes(node.type) ? partsOf(node) : NAMED.includes(node.type) ? [node] : [];
  return named.map((one) => ({ node: one, name: field(one, 'name')?.text.replace(/["']/g, '') ?? '' }));
}
