import type { Node } from 'web-tree-sitter';
import { matching } from '../../../../sdk/index.js';
import { bareCode, childrenOf } from './bare-code.js';

export const pythonStatements = (tree: Node): string[] =>
  childrenOf(tree)
    .map((statement) => bareCode(statement))
    .filter(Boolean);

/** Imports, and definitions of names that `original` lacks, do nothing by themselves unless they match `pattern`. */
export function activeStatements(tree: Node, original: Node | undefined, pattern: string): string[] {
  const known = new Set(original && childrenOf(original).map(nameDefinedBy));
  return childrenOf(tree).flatMap((statement) => {
    const [code, name] = [bareCode(statement), nameDefinedBy(statement)];
    const isIdle = onlyImports(statement) || (name !== undefined && !known.has(name));
    return code === '' || (isIdle && !matching.first(code, pattern)) ? [] : code;
  });
}

function onlyImports(node: Node): boolean {
  const isForTypes = node.type === 'if_statement' && !node.childForFieldName('alternative');
  return (
    /import_(from_)?statement$/.test(node.type) ||
    (isForTypes && /^(\w+\.)?TYPE_CHECKING$/.test(node.childForFieldName('condition')?.text ?? ''))
  );
}

function nameDefinedBy(statement: Node): string | undefined {
  const inner =
    statement.type === 'expression_statement' ? statement.firstNamedChild : statement.childForFieldName('definition');
  const node = inner ?? statement;
  const name = node.childForFieldName(node.type === 'assignment' ? 'left' : 'name');
  return name?.type === 'identifier' ? name.text : undefined;
}
