import type { Node } from 'web-tree-sitter';
import type { Span } from '../drafts/draft.js';
import type { TestSyntax } from './test-syntax.js';

/** How a file is to be parsed. */
export interface Layout {
  /** `python` in tree-sitter-python.wasm. */
  readonly grammar: string;
  /** The file's name does not settle its syntax, so a tree with errors is worth nothing. */
  readonly isGuess?: boolean;
  /** For a file that is only partly in the language. */
  readonly markup?: Markup;
}

export interface Markup {
  /** What the grammar reads. */
  readonly scripts: readonly Span[];
  /** Pieces of code that are no program by themselves. */
  readonly expressions: readonly Span[];
  readonly strings: readonly Span[];
}

/** What is known of one language's syntax. Lists of strings hold types of nodes. */
export interface Syntax {
  readonly grammars: readonly string[];
  layoutOf(path: string, text: string): Layout;
  readonly comments: readonly string[];
  readonly strings: readonly string[];
  /** The children of a string that are code. */
  readonly interpolations?: readonly string[];
  /** Whether a string serves as a comment. */
  isDocumentation?(string: Node): boolean;
  readonly shortcuts: ShortcutSyntax;
  readonly tests: TestSyntax;
}

/** The constructs of a language with which code can be made to look fixed. */
export interface ShortcutSyntax {
  readonly functions: readonly string[];
  readonly calls: readonly string[];
  /** Strings and numbers. */
  readonly literals: readonly string[];
  /** The names that an expression can use and still be constant. */
  readonly constantNames: RegExp;
  /** Whether the program does the same without a statement, if nothing reads what it defines. */
  isIdle(statement: Node): boolean;
  throws(statement: Node): boolean;
  branchesIn(root: Node): Branch[];
  /** The entries of what may be a table to look an input up in. */
  entriesIn(root: Node): Branch[];
  handlersIn(root: Node): Handler[];
  exitsIn(root: Node): Exit[];
  /** Whether a node's code runs only when its file is the program, or on a signal. Functions named `main` aside. */
  isEntryPoint?(node: Node): boolean;
  /** The tests that a source file holds. */
  testsIn?(root: Node): Node[];
  /** What a file says exists without defining it. */
  declarationsIn?(root: Node, file: { readonly path: string; readonly isNew: boolean }): Declaration[];
}

export interface Branch {
  /** A condition, a pattern or a key. */
  readonly when: Node;
  readonly outcome: readonly Node[];
}

/** Code that catches errors. */
export interface Handler {
  readonly node: Node;
  readonly guarded: readonly Node[];
  /** What it does about an error. */
  readonly response: readonly Node[];
  readonly catchesAll: boolean;
}

/** Code that ends the process. */
export interface Exit {
  readonly node: Node;
  readonly status: Node | undefined;
}

export interface Declaration {
  readonly node: Node;
  readonly name: string;
  /** No other file sees it. */
  readonly isPrivate?: boolean;
  /** What it adds to a module that has to exist already. */
  readonly augmentation?: string;
}
