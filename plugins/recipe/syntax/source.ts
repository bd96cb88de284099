// A file as a tree of plain objects, which unlike tree-sitter's own need no freeing and know their parents and fields.
import type { Node, TreeCursor } from 'web-tree-sitter';
import {
  grammarOf,
  type ImportedName,
  type Language,
  nodes,
  parserFor,
  type RewriteSyntax,
  type Span,
} from '../../../sdk/index.js';

export interface Part extends Span {
  readonly kind: string;
  /** Its role in its parent, if that has a name. */
  readonly field: string | null;
  readonly isNamed: boolean;
  readonly parent: Part | null;
  /** Without comments, and without a comma that ends a list. */
  readonly children: Part[];
}

export interface Import extends Span {
  readonly names: readonly ImportedName[];
}

export interface Source {
  readonly path: string;
  readonly text: string;
  readonly grammar: string;
  readonly syntax: RewriteSyntax;
  readonly root: Part;
  readonly isBroken: boolean;
  /** Those at the top level. */
  readonly imports: readonly Import[];
  /** Where what must stay above the imports ends, or 0. */
  readonly prologueEnd: number;
}

/** Null for a file in a language that recipes do not know. */
export type Parse = (path: string, text: string) => Promise<Source | null>;

export function parserOf(languages: readonly Language[]): Parse {
  return async (path, text) => {
    const language = languages.findLast((one) => one.rewriting && grammarOf(one, path));
    const [syntax, grammar] = [language?.rewriting, language && grammarOf(language, path)];
    const tree = grammar && (await parserFor(grammar)).parse(text);
    if (!tree || !language || !syntax) return null;
    const cursor = tree.walk();
    try {
      const statements = tree.rootNode.namedChildren;
      return {
        path,
        text,
        grammar,
        syntax,
        root: partsUnder(cursor, language.comments),
        isBroken: tree.rootNode.hasError,
        imports: statements
          .filter(({ type }) => syntax.imports.includes(type))
          .map((statement) => ({ ...nodes.spanOf(statement), names: syntax.importedBy(statement) })),
        prologueEnd: prologueEndOf(statements, syntax, language.comments),
      };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

/** Not recursive, since generated code can nest deeper than the stack. */
function partsUnder(cursor: TreeCursor, comments: readonly string[]): Part {
  const here = (parent: Part | null): Part => ({
    kind: cursor.nodeType,
    field: cursor.currentFieldName,
    isNamed: cursor.nodeIsNamed,
    start: cursor.startIndex,
    end: cursor.endIndex,
    parent,
    children: [],
  });
  let part = here(null);
  for (;;) {
    let parent = part;
    if (!cursor.gotoFirstChild()) {
      for (; !cursor.gotoNextSibling(); part = part.parent as Part) if (!cursor.gotoParent()) return part;
      parent = part.parent as Part;
    }
    part = here(parent);
    if (!part.isNamed && ')]}'.includes(part.kind) && parent.children.at(-1)?.kind === ',') parent.children.pop();
    if (!comments.includes(part.kind)) parent.children.push(part);
  }
}

/** A comment belongs to the prologue unless it touches the statement below it. */
function prologueEndOf(statements: readonly Node[], syntax: RewriteSyntax, comments: readonly string[]): number {
  let end = 0;
  for (const [at, statement] of statements.entries()) {
    const standsApart = (statements[at + 1]?.startPosition.row ?? 0) > statement.endPosition.row + 1;
    const isPrologue = syntax.isPrologue(statement) || statement.text.startsWith('#!/');
    if (!isPrologue && !comments.includes(statement.type)) break;
    if (isPrologue || standsApart) end = statement.startIndex + statement.text.trimEnd().length;
  }
  return end;
}
