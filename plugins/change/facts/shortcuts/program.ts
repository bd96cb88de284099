import type { Node } from 'web-tree-sitter';
import { nodes, type ShortcutSyntax } from '../../../../sdk/index.js';
import type { Finding } from '../../facts-schema.js';
import { type SourceText, wordsOf } from '../../text/source-text.js';

const { encloses, field, nodesIn } = nodes;

const REFERENCES = ['identifier', 'shorthand_property_identifier', 'this', 'self', 'super'];

/** Both sides of an edit to a file that has a syntax tree. */
export interface Revision {
  readonly before: Program;
  readonly after: Program;
  readonly isNew: boolean;
  readonly isTest: boolean;
}

/** A parsed file, with the questions about its code that are asked alike in every language. */
export class Program {
  /** The tests inside a source file. */
  readonly tests: readonly Node[];

  constructor(
    readonly source: SourceText,
    readonly root: Node,
    readonly syntax: ShortcutSyntax & { readonly functions: readonly string[] },
  ) {
    this.tests = syntax.testsIn?.(root) ?? [];
  }

  isInTest(node: Node): boolean {
    return this.tests.some((test) => encloses(test, node));
  }

  /** The same for the same code, whatever its layout, quotes and comments. */
  wordsOf({ startIndex, endIndex }: Node): string {
    return wordsOf(this.source.live.slice(startIndex, endIndex)).join(' ');
  }

  isConstant(node: Node): boolean {
    const { functions, constantNames } = this.syntax;
    return nodesIn(node, [...REFERENCES, ...functions]).every(({ text }) => constantNames.test(text));
  }

  /** Whether a statement returns a constant, or is one. */
  givesConstant(statement: Node): boolean {
    const isValue = !/_(?:statement|declaration|item)$|^(?:break|continue|loop|yield)/.test(statement.type);
    return (isValue || isReturn(statement)) && this.isConstant(statement);
  }

  /** Those of the statements that do something. */
  effective(statements: readonly Node[]): Node[] {
    return statements.filter((statement) => !this.syntax.isIdle(statement));
  }

  finding(node: Node, name: string): Finding {
    return this.source.finding(this.source.lineAt(node.startIndex), name);
  }
}

export const isReturn = ({ type }: Node): boolean => type.startsWith('return_');

/** A function's own name, or else that of what it is assigned or passed to. */
export function nameOf(definition: Node): string {
  const { parent } = definition;
  const holder = /^(?:argument|expression_list)/.test(parent?.type ?? '') ? parent?.parent : parent;
  const given = ['name', 'key', 'left', 'pattern', 'function'].map((name) => field(holder, name)).find(Boolean);
  return wordsOf((field(definition, 'name') ?? given)?.text ?? '').at(-1) ?? '';
}
