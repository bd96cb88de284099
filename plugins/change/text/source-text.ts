import type { Node } from 'web-tree-sitter';
import { truncate } from '../../../engine/expressions/text-functions.js';
import type { Finding } from '../facts-schema.js';
import { allMatches } from '../patterns.js';
import type { Language } from '../terms-schema.js';

const blank = (text: string): string => text.replace(/[^\n]+/g, (run) => ' '.repeat(run.length));
export const squeeze = (text: string): string => text.replace(/\s+/g, '');
export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
export const hasWord = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** A file's text, and views of it in which parts are turned to spaces, so that a position is the same in all. */
export class SourceText {
  readonly lines: readonly string[];
  /** Without comments and strings. */
  readonly code: string;
  readonly codeLines: readonly string[];
  /** Without comments. */
  readonly liveLines: readonly string[];
  /** Without one-line strings. A longer one may be a misread quote, which must not hide the comments after it. */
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
  ) {
    this.lines = text.split('\n');
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.#starts.push(at + 1);
    let [code, live, unquoted, end] = ['', '', '', 0];
    for (const { 0: token, index, groups } of allMatches(text, language && tokensOf(language))) {
      const [gap, spaces, isComment] = [text.slice(end, index), blank(token), groups?.comment !== undefined];
      end = index + token.length;
      code += gap + (isComment ? spaces : embeddedIn(token, language?.embedded));
      live += gap + (isComment ? spaces : token);
      unquoted += gap + (isComment || token.includes('\n') ? token : spaces);
      if (isComment || !token.includes('\n')) continue;
      for (let line = this.lineAt(end - 1), first = this.lineAt(index); line > first; line--) this.continued.add(line);
    }
    const rest = text.slice(end);
    this.code = code + rest;
    this.unquoted = unquoted + rest;
    this.codeLines = this.code.split('\n');
    this.liveLines = (live + rest).split('\n');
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
    return { file: this.path, line: line + 1, text: truncate(this.lines[line]?.trim() ?? '', 200), name };
  }
}

function tokensOf({ comments, strings }: Language): string {
  return [`(?<comment>${comments.join('|') || '(?!)'})`, ...strings].join('|');
}

function embeddedIn(string: string, pattern: string | undefined): string {
  let kept = '';
  for (const { 0: part, index } of allMatches(string, pattern)) kept += blank(string.slice(kept.length, index)) + part;
  return kept + blank(string.slice(kept.length));
}
