import type TypeScript from 'typescript';
import type { repairs } from '../../../../sdk/index.js';
import { groupBy } from '../../../../sdk/index.js';
import { nodeAt, ts } from './compiler.js';

/** Groups findings by the declaration that they are in, and leaves out those that are in none. */
export function byDeclaration<Kind extends TypeScript.Node>(
  source: TypeScript.SourceFile,
  findings: readonly repairs.Finding[],
  isKind: (node: TypeScript.Node) => node is Kind,
): [Kind, repairs.Finding[]][] {
  const groups = groupBy(findings, ({ start }) => nodeAt(source, start, isKind));
  return [...groups].filter((group): group is [Kind, repairs.Finding[]] => group[0] !== undefined);
}

export function isReported(node: TypeScript.Node, findings: readonly repairs.Finding[]): boolean {
  return findings.some(({ start }) => start >= node.getStart() && start < node.end);
}

export type Binding = TypeScript.Identifier | TypeScript.NamespaceImport | TypeScript.ImportSpecifier;

/** What an import declares: its default, then its namespace or named imports. */
export function bindingsOf({ importClause }: TypeScript.ImportDeclaration): Binding[] {
  const { name, namedBindings } = importClause ?? {};
  const named = namedBindings && ts.isNamedImports(namedBindings) ? namedBindings.elements : [namedBindings];
  return [name, ...named].filter((binding) => binding !== undefined);
}
