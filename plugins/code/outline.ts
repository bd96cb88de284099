import type { Node } from 'web-tree-sitter';
import { type Language, parserFor } from '../../sdk/index.js';

type Scopes = Language['scopes'];

/** A function or a class. Lines count from 1, and columns in UTF-16 units from 0. */
export interface Definition {
  readonly kind: 'function' | 'class';
  readonly name: string | null;
  readonly startLine: number;
  readonly endLine: number;
  /** For one that is an expression, where it starts on its first line and ends on its last. */
  readonly columns: readonly [start: number, end: number] | null;
}

/** For each line that was asked about, from 1, the definitions that touch it, outermost first. */
export type Outline = ReadonlyMap<number, readonly Definition[]>;

/** Null when the text does not parse. */
export async function outlineOf(
  lines: readonly string[],
  grammar: string,
  scopes: Scopes,
  asked: readonly number[],
): Promise<Outline | null> {
  const tree = (await parserFor(grammar)).parse(`${lines.join('\n')}\n`);
  try {
    if (!tree || tree.rootNode.hasError) return null;
    const outline = new Map(asked.map((line): [number, Definition[]] => [line, []]));
    for (const node of definingNodes(tree.rootNode, scopes, outline)) {
      const definition = definitionOf(node, scopes);
      for (let line = definition.startLine; line <= definition.endLine; line++) outline.get(line)?.push(definition);
    }
    return outline;
  } finally {
    // Trees live in WebAssembly memory, which is not garbage-collected.
    tree?.delete();
  }
}

/** Outermost first. Walking a tree is slow, so statements with no line of the outline are passed over. */
function definingNodes(root: Node, scopes: Scopes, outline: Outline): Node[] {
  const types = [...scopes.functions, ...scopes.lambdas, ...scopes.classes];
  const isAskedAbout = (node: Node): boolean => {
    const last = node.endPosition.row + 1;
    for (let line = firstNodeOf(node, scopes).startPosition.row + 1; line <= last; line++)
      if (outline.has(line)) return true;
    return false;
  };
  const inside = root.children.filter(isAskedAbout).flatMap((statement) => statement.descendantsOfType(types));
  // A keyword such as `lambda` has the same type name as the node that it starts.
  return [root, ...inside].filter((node) => node.isNamed && types.includes(node.type) && isAskedAbout(node));
}

function definitionOf(node: Node, scopes: Scopes): Definition {
  const start = firstNodeOf(node, scopes).startPosition;
  const end = lastTokenOf(node).endPosition;
  return {
    kind: scopes.classes.includes(node.type) ? 'class' : 'function',
    name: nameOf(node, scopes),
    startLine: start.row + 1,
    endLine: end.row + 1,
    columns: scopes.lambdas.includes(node.type) ? [start.column, end.column] : null,
  };
}

function firstNodeOf(node: Node, { wrappers = [], prefixes = [] }: Scopes): Node {
  let first = node;
  for (let parent = node.parent; parent && wrappers.includes(parent.type); parent = parent.parent) {
    // In `const a = 1, b = () => 2` the declaration is not the function's alone.
    if (first.type === 'variable_declarator' && parent.namedChildCount > 1) break;
    first = parent;
  }
  if (prefixes.length === 0) return first;
  for (let before = first.previousNamedSibling; before && prefixes.includes(before.type); ) {
    first = before;
    before = before.previousNamedSibling;
  }
  return first;
}

/** A block that ends by indentation takes in the comments after its last statement, which are no part of it. */
function lastTokenOf(node: Node): Node {
  for (let index = node.childCount - 1; index >= 0; index--) {
    const child = node.child(index);
    if (child && !child.isExtra) return lastTokenOf(child);
  }
  return node;
}

function nameOf(node: Node, { lambdas, wrappers = [] }: Scopes): string | null {
  const own = node.childForFieldName('name') ?? (node.type === 'impl_item' ? node.childForFieldName('type') : null);
  if (own || !lambdas.includes(node.type)) return own?.text ?? null;
  const holder = node.parent && wrappers.includes(node.parent.type) ? node.parent : null;
  const given = ['name', 'key', 'property'].map((field) => holder?.childForFieldName(field)).find(Boolean);
  return given?.text ?? '<lambda>';
}
