import type { Node } from 'web-tree-sitter';
import { type Language as Syntax, wording } from '../../../sdk/index.js';
import type { Finding } from '../facts-schema.js';
import type { Language } from '../terms-schema.js';
import { type Token, tokensByPatterns, without } from './tokens.js';

export const squeeze = (text: string): string => text.replace(/\s+/g, '');
export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
export const hasWord = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** A file's text, and views of it in which parts are turned to spaces, so that a position is the same in all. */
export class SourceText {
  readonly lines: readonly string[];
  /** Without comments and strings. */
  readonly code: string;
  readonly codeLines: readonly string[];
  /** The same, but with what only broken syntax makes a string, so that it hides nothing. */
  readonly possibleCode: string;
  /** Without comments. */
  readonly live: string;
  readonly liveLines: readonly string[];
  /** Without strings, but for one that may be a misread quote, which must not hide the comments after it. */
  readonly unquoted: string;
  /** The lines that begin inside a string. */
  readonly continued = new Set<number>();
  readonly #starts: number[] = [0];

  constructor(
    readonly path: string,
    readonly text: string,
    readonly language?: Language,
    /** The root of its syntax tree, in a language that has a grammar. Positions are those of `text`. */
    readonly tree?: Node,
    tokens: readonly Token[] = language ? tokensByPatterns(text, language) : [],
    /** What is known of the language of `tree`. */
    readonly syntax?: Syntax,
  ) {
    this.lines = text.split('\n');
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.#starts.push(at + 1);
    const comments = tokens.filter(({ isComment }) => isComment);
    const strings = tokens.filter(({ isComment }) => !isComment);
    const certain = strings.filter(({ isDoubtful }) => !isDoubtful);
    this.live = without(text, comments);
    this.code = without(this.live, strings);
    this.possibleCode = tree?.hasError ? without(this.live, certain) : this.code;
    this.unquoted = without(text, certain);
    this.codeLines = this.code.split('\n');
    this.liveLines = this.live.split('\n');
    for (const { start, end } of strings) {
      for (let line = this.lineAt(end - 1), first = this.lineAt(start); line > first; line--) this.continued.add(line);
    }
  }

  /** Lines count from 0 here, and from 1 in a finding. */
  lineAt(offset: number): number {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  startOf(line: number): number {
    return this.#starts[line] ?? this.text.length;
  }

  finding(line: number, name = ''): Finding {
    return { file: this.path, line: line + 1, text: wording.truncate(this.lines[line]?.trim() ?? '', 200), name };
  }
}
