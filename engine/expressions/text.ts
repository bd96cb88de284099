import type { Problems, Span } from '../errors/problem.js';
import { spanInside } from '../source/located.js';
import { type Expression, parseExpression } from './expression.js';
import { splitAtTags, type Tag, type TaggedText } from './tags.js';

export type TextPart = string | Expression | Block;

/** The first branch whose test holds is written, or else `otherwise`. */
export interface IfBlock {
  readonly block: 'if';
  readonly branches: readonly { readonly test: Expression; readonly body: readonly TextPart[] }[];
  readonly otherwise: readonly TextPart[];
}

/** The body is written for each item, and `otherwise` when there is none. */
export interface ForBlock {
  readonly block: 'for';
  /** `x` or `i, x` for a list, and `key` or `key, value` for a map. */
  readonly names: readonly string[];
  readonly over: Expression;
  readonly body: readonly TextPart[];
  readonly otherwise: readonly TextPart[];
}

export type Block = IfBlock | ForBlock;

export interface Text {
  readonly parts: readonly TextPart[];
  /** It ends in a line of block tags with no line break, as under `|-`, so what it writes ends in none either. */
  readonly isChomped?: boolean;
}

const DEEPEST = 100;
const LOOP = /^\s*([A-Za-z_]\w*)(?:\s*,\s*([A-Za-z_]\w*))?\s+in\b/;
/** These would not be read as the loop's item. */
const TAKEN_NAMES = ['conditions', 'templates', 'cel', 'true', 'false', 'null', 'in', 'end'];

/** Text with its `${{ }}` parsed and its blocks nested. Nothing, when it has a mistake. */
export function parseText(text: string, span: Span, problems: Problems): Text | undefined {
  const tagged = splitAtTags(text);
  if (typeof tagged !== 'number') return new TextParser(text, span, tagged, problems).parse();
  const hint = 'Close it with }}. If it holds " #" or ": ", put the whole value in quotes.';
  problems.error(spanInside(span, text, tagged, tagged + 3), 'expression-syntax', 'This ${{ is never closed.', hint);
  return undefined;
}

/** Every expression in the order written, inside blocks too. `inserts` says whether its value lands in the text. */
export function expressionsInText(parts: readonly TextPart[]): { expression: Expression; inserts: boolean }[] {
  return parts.flatMap((part) => {
    if (typeof part === 'string') return [];
    if (!('block' in part)) return [{ expression: part, inserts: true }];
    const arms = part.block === 'if' ? part.branches : [{ test: part.over, body: part.body }];
    return [
      ...arms.flatMap(({ test, body }) => [{ expression: test, inserts: false }, ...expressionsInText(body)]),
      ...expressionsInText(part.otherwise),
    ];
  });
}

class TextParser {
  #next = 0;
  #depth = 0;
  #isBroken = false;

  constructor(
    private readonly text: string,
    private readonly span: Span,
    private readonly tagged: TaggedText,
    private readonly problems: Problems,
  ) {}

  parse(): Text | undefined {
    let { parts, closer } = this.#body([]);
    while (closer) {
      const hint = 'Open a block before it with ${{ if … }}, or remove it.';
      this.#refuse(closer, `This \${{ ${closer.kind} }} is in no block.`, hint);
      ({ parts, closer } = this.#body([]));
    }
    return this.#isBroken ? undefined : { parts, ...(this.tagged.isChomped && { isChomped: true }) };
  }

  /** The parts up to the next `else`, `else if` or `end` of this level, and that tag. */
  #body(bound: readonly string[]): { parts: TextPart[]; closer?: Tag } {
    const parts: TextPart[] = [];
    for (;;) {
      const [text, tag] = [this.tagged.texts[this.#next], this.tagged.tags[this.#next]];
      this.#next += 1;
      if (text) parts.push(text);
      if (!tag || ['else if', 'else', 'end'].includes(tag.kind)) return { parts, closer: tag };
      const part = tag.kind === 'insert' ? this.#expression(tag, bound) : this.#block(tag, bound);
      if (part) parts.push(part);
    }
  }

  #block(opener: Tag, bound: readonly string[]): Block | undefined {
    if (this.#depth >= DEEPEST) {
      this.#refuse(opener, `Blocks are nested more than ${DEEPEST} deep here.`, 'Close each with ${{ end }}.');
      this.#next = this.tagged.texts.length;
      return undefined;
    }
    this.#depth += 1;
    const block = opener.kind === 'if' ? this.#if(opener, bound) : this.#for(opener, bound);
    this.#depth -= 1;
    return block;
  }

  #if(opener: Tag, bound: readonly string[]): IfBlock {
    const branches: IfBlock['branches'][number][] = [];
    let tag: Tag | undefined = opener;
    while (tag === opener || tag?.kind === 'else if') {
      const test = this.#expression(tag, bound);
      const { parts, closer } = this.#body(bound);
      if (test) branches.push({ test, body: parts });
      tag = closer;
    }
    return { block: 'if', branches, otherwise: this.#close(opener, tag, bound) };
  }

  #for(opener: Tag, bound: readonly string[]): ForBlock | undefined {
    const [lead, ...written] = LOOP.exec(opener.source) ?? [];
    const names = written.filter(Boolean);
    const taken = names.find((name, index) => TAKEN_NAMES.includes(name) || names.indexOf(name) < index);
    if (lead === undefined) {
      const hint = 'Write ${{ for x in list }}, ${{ for i, x in list }} or ${{ for key, value in map }}.';
      this.#refuse(opener, 'This ${{ for }} does not say what to go through.', hint);
    } else if (taken) this.#refuse(opener, `"${taken}" already has a meaning here.`, 'Choose another name.');
    const over = lead === undefined ? undefined : this.#expression(opener, bound, lead.length);
    const { parts, closer } = this.#body([...names.toReversed(), ...bound]);
    const otherwise = this.#close(opener, closer, bound);
    return over && { block: 'for', names, over, body: parts, otherwise };
  }

  /** Reads on to the block's `end`, and gives what its `else` holds. */
  #close(opener: Tag, first: Tag | undefined, bound: readonly string[]): TextPart[] {
    let otherwise: TextPart[] | undefined;
    let tag = first;
    while (tag && tag.kind !== 'end') {
      if (otherwise) {
        const hint = 'The ${{ else }} comes last. If an inner block is meant to be over, close it with ${{ end }}.';
        this.#refuse(tag, `This \${{ ${tag.kind} }} comes after the block's \${{ else }}.`, hint);
      } else if (tag.kind === 'else if') {
        this.#refuse(tag, 'A ${{ for }} takes no ${{ else if }}.', 'Close the loop with ${{ end }} first.');
      } else if (tag.source.trim() !== '') {
        this.#refuse(tag, '${{ else }} takes no condition.', 'Write ${{ else if … }}.');
      }
      ({ parts: otherwise, closer: tag } = this.#body(bound));
    }
    // After another mistake, the tags that are left over say little.
    if (!tag && !this.#isBroken)
      this.#refuse(opener, `This \${{ ${opener.kind} }} is never ended.`, 'Close the block with ${{ end }}.');
    return otherwise ?? [];
  }

  #expression(tag: Tag, bound: readonly string[], skipped = 0): Expression | undefined {
    const start = tag.offset + skipped;
    const locate = (from: number, to: number): Span => spanInside(this.span, this.text, start + from, start + to);
    const expression = parseExpression(tag.source.slice(skipped), locate, this.problems);
    this.#isBroken ||= !expression;
    return expression && bound.length > 0 ? { ...expression, bound } : expression;
  }

  #refuse({ start, end }: Tag, message: string, hint: string): void {
    this.#isBroken = true;
    this.problems.error(spanInside(this.span, this.text, start, end), 'block-syntax', message, hint);
  }
}
