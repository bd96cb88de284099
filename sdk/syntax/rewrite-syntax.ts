import type { Node } from 'web-tree-sitter';
import type { Span } from '../repairs/draft.js';

/** What recipes need to know of a language. Lists of strings hold types of its grammar's nodes. */
export interface RewriteSyntax {
  /** What holds statements or members. */
  readonly sequences: readonly string[];
  /** Items between brackets, such as arguments. */
  readonly lists: readonly string[];
  /** Literals whose entries have names. */
  readonly collections: readonly string[];
  /** Expressions and types that may need parentheses as an operand, and whose own operands may. */
  readonly loose: readonly string[];
  /** A name after a dot, with what stands before the dot. */
  readonly members: readonly string[];
  readonly calls: readonly string[];
  /** Other expressions that bind their first part tightly. */
  readonly postfix: readonly string[];
  /** Places, at `%`, in which code that is no statement can be parsed. */
  readonly contexts: readonly string[];
  /** The words of a type that no project defines. */
  readonly plainTypes: RegExp;
  /** Every check of it refuses a name that nothing binds. */
  readonly isCompiled?: boolean;
  /** What a column counts, unless its tool says otherwise. */
  readonly columns: 'utf16' | 'characters' | 'bytes';
  /** The statements that import. */
  readonly imports: readonly string[];
  /** The names that one of those binds. */
  importedBy(statement: Node): ImportedName[];
  /** Whether a statement must stay above the imports. */
  isPrologue(statement: Node): boolean;
}

export interface ImportedName {
  readonly name: string;
  /** The part of the statement that binds it. */
  readonly item: Span;
  /** Items with the same value can share a statement. Left out for one that stands alone. */
  readonly list?: string;
  /** A statement that imports it and nothing else. */
  readonly alone: string;
}
