/** One `${{ }}` in a text. Offsets are into that text. */
export interface Tag {
  /** `insert` puts an expression's value into the text. The others make blocks. */
  readonly kind: 'insert' | 'if' | 'else if' | 'else' | 'for' | 'end';
  readonly start: number;
  readonly end: number;
  /** Where what follows its keyword starts, and what that is. */
  readonly offset: number;
  readonly source: string;
}

/** A text cut at its tags: `texts[n]` stands before `tags[n]`, and one more text ends it. */
export interface TaggedText {
  readonly texts: readonly string[];
  readonly tags: readonly Tag[];
  /** Its last line held only block tags, and had no line break. Such lines are gone from `texts`. */
  readonly isChomped: boolean;
}

// CEL reserves `if`, `else` and `for`, so no expression starts with one.
const KEYWORD = /^\s*(else\s+if\b|if\b|else\b|for\b|end(?=\s*$))/;
const BLANK = /^[ \t]*$/;

/** Gives the offset of a `${{` that is never closed, if there is one. */
export function splitAtTags(text: string): TaggedText | number {
  const [texts, tags]: [string[], Tag[]] = [[], []];
  let [done, depth] = [0, 0];
  for (let start = text.indexOf('${{'); start !== -1; start = text.indexOf('${{', done)) {
    const close = closingBraces(text, start + 3);
    if (close === undefined) return start;
    const tag = tagAt(text, start, close + 2, depth > 0);
    if (tag.kind === 'if' || tag.kind === 'for') depth += 1;
    if (tag.kind === 'end') depth -= 1;
    texts.push(text.slice(done, start));
    tags.push(tag);
    done = tag.end;
  }
  return withoutTagLines([...texts, text.slice(done)], tags);
}

/** Outside a block `end` is a name like any other, such as a template's parameter. */
function tagAt(text: string, start: number, end: number, isInBlock: boolean): Tag {
  const [lead = '', word] = KEYWORD.exec(text.slice(start + 3, end - 2)) ?? [];
  const isKeyword = word !== undefined && (word !== 'end' || isInBlock);
  const offset = start + 3 + (isKeyword ? lead.length : 0);
  const kind = isKeyword ? (word.replace(/\s+/, ' ') as Tag['kind']) : 'insert';
  return { kind, start, end, offset, source: text.slice(offset, end - 2) };
}

/** Finds the `}}` that is neither in a string nor the end of a map. */
function closingBraces(text: string, start: number): number | undefined {
  const token = /\b[rR]"[^"\n]*"|\b[rR]'[^'\n]*'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]/g;
  token.lastIndex = start;
  let depth = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '{') depth += 1;
    else if (match[0] === '}' && depth > 0) depth -= 1;
    else if (match[0] === '}' && text[match.index + 1] === '}') return match.index;
  }
  return undefined;
}

/** Takes out each line that holds only block tags, with its indentation and its line break. */
function withoutTagLines(written: readonly string[], tags: readonly Tag[]): TaggedText {
  const kept = written.map((text) => ({ from: 0, to: text.length }));
  let isChomped = false;
  const isBlockTag = (index: number): boolean => (tags[index]?.kind ?? 'insert') !== 'insert';
  for (let first = 0, last = 0; first < tags.length; last += 1, first = last) {
    if (!isBlockTag(first)) continue;
    while (isBlockTag(last + 1) && BLANK.test(written[last + 1] ?? '')) last += 1;
    const [before = '', after = ''] = [written[first], written[last + 1]];
    const lineStart = before.lastIndexOf('\n') + 1;
    const [rest = '', lineBreak] = /^[ \t]*(\r?\n)?/.exec(after) ?? [];
    const startsLine = (lineStart > 0 || first === 0) && BLANK.test(before.slice(lineStart));
    const endsLine = lineBreak !== undefined || (lineStart > 0 && last === tags.length - 1 && rest === after);
    if (!startsLine || !endsLine) continue;
    for (const [index, part] of kept.slice(first, last + 2).entries()) {
      if (index === 0) part.to = lineStart;
      else part.from = first + index > last ? rest.length : part.to;
    }
    isChomped = lineBreak === undefined;
  }
  return { texts: written.map((text, index) => text.slice(kept[index]?.from, kept[index]?.to)), tags, isChomped };
}
