import { extname } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Span } from '../repairs/draft.js';
import type { RewriteSyntax } from './rewrite-syntax.js';
import type { TestSyntax } from './test-syntax.js';

/** How a file is to be parsed. */
export interface Layout {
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

/** All that is known of one language. Lists of strings hold types of its grammar's nodes. */
export interface Language {
  /** What a playbook's markers call it. */
  readonly name: string;
  /** The extensions that each grammar reads. A grammar is the absolute path of a wasm file, or one that is shipped. */
  readonly grammars: Readonly<Record<string, readonly string[]>>;
  /** The first line of a script that has no extension. */
  readonly shebang?: RegExp;
  /** For the inspection, where a file's extension does not say enough. */
  layoutOf?(path: string, text: string): Layout;
  readonly scopes: Scopes;
  readonly comments: readonly string[];
  readonly strings: readonly string[];
  /** The children of a string that are code. */
  readonly interpolations?: readonly string[];
  /** Whether a string serves as a comment. */
  isDocumentation?(string: Node): boolean;
  readonly shortcuts?: ShortcutSyntax;
  /** Without it, test files are compared line by line. */
  readonly tests?: TestSyntax;
  /** Without it, the language is inspected only under a policy that has it in `languages`. */
  readonly policy?: LanguagePolicy;
  /** @internal For the languages that recipes can be written in. */
  readonly rewriting?: RewriteSyntax;
}

export const defineLanguage = (language: Language): Language => language;

/** By a file's extension or, for a script that has none, by its first line. */
export function grammarOf({ grammars, shebang }: Language, path: string, firstLine = ''): string | undefined {
  const extension = extname(path).toLowerCase();
  const isScript = extension === '' && shebang?.test(firstLine);
  return Object.keys(grammars).find((grammar) => isScript || grammars[grammar]?.includes(extension));
}

/** The things that hold code. */
export interface Scopes {
  /** Functions that own their lines. */
  readonly functions: readonly string[];
  /** Functions that are expressions, and so share their first and last lines with other code. */
  readonly lambdas: readonly string[];
  readonly classes: readonly string[];
  /** Parents that belong to the one definition inside them: its decorators, its `export`, its `const name =`. */
  readonly wrappers?: readonly string[];
  /** Earlier siblings that belong to the definition after them. */
  readonly prefixes?: readonly string[];
}

type Markers = Readonly<
  Record<
    string,
    { comment?: string; code?: string; query?: string; except?: string[]; until?: string; replaces?: string[] }
  >
>;

/** What a language adds to the keys of these names in the inspection's policy. An entry of the policy's own wins. */
export interface LanguagePolicy {
  readonly test_files?: readonly string[];
  readonly suppressions?: Markers;
  readonly casts?: Markers;
  readonly skips?: Markers;
  readonly shortcuts?: Markers;
}

/** The constructs of a language with which code can be made to look fixed. */
export interface ShortcutSyntax {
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
