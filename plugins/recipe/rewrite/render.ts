// Writes the replacements of one file into its text.
import type { Span } from '../../../sdk/index.js';
import type { Capture } from '../syntax/ast-grep.js';
import { holds, isOperand, isString, outwards, partAt, partOf, partsIn, spanKey, textOf } from '../syntax/parts.js';
import { indentAt } from '../syntax/places.js';
import type { Parse, Source } from '../syntax/source.js';
import type { Replacement } from './find-site.js';
import { lineEndOf, withItsSeparator } from './splice.js';
import { piecesOf } from './template.js';

/** A replacement, with those inside it. */
interface Nest {
  readonly replacement: Replacement;
  readonly inner: Nest[];
}

export interface Rendered {
  readonly source: Source;
  /** Those that are in it. One inside code that another throws away is not. */
  readonly written: ReadonlySet<Replacement>;
}

/** Null if the result does not parse. */
export async function render(
  source: Source,
  replacements: readonly Replacement[],
  parse: Parse,
): Promise<Rendered | null> {
  const nests = nested(replacements);
  const plain = new Writer(source, new Set(), nests);
  const first = (await parse(source.path, plain.text)) as Source;
  // `a + b` for `$A` in `$A.size` would compile, and mean something else.
  const torn = plain.operands.filter(({ span }) => !partOf(first, span)).map(({ id }) => id);
  const writer = torn.length > 0 ? new Writer(source, new Set(torn), nests) : plain;
  const result = torn.length > 0 ? ((await parse(source.path, writer.text)) as Source) : first;
  return result.isBroken && !source.isBroken ? null : { source: result, written: writer.written };
}

function nested(replacements: readonly Replacement[]): Nest[] {
  const top: Nest[] = [];
  for (const replacement of replacements.toSorted((one, other) => one.start - other.start || other.end - one.end)) {
    let siblings = top;
    for (let last = siblings.at(-1); last && holds(last.replacement, replacement); last = siblings.at(-1))
      siblings = last.inner;
    siblings.push({ replacement, inner: [] });
  }
  return top;
}

class Writer {
  readonly written = new Set<Replacement>();
  /** What must stay one piece in the new text, and where it is there. */
  readonly operands: { readonly id: string; readonly span: Span }[] = [];
  readonly #lineEnd: string;
  text = '';

  constructor(
    private readonly source: Source,
    private readonly parenthesised: ReadonlySet<string>,
    nests: readonly Nest[],
  ) {
    this.#lineEnd = lineEndOf(source.text);
    this.#copy({ start: 0, end: source.text.length }, nests, (text) => text);
  }

  #copy(span: Span, nests: readonly Nest[], shift: (text: string) => string): void {
    let done = span.start;
    for (const nest of nests.filter(({ replacement }) => holds(span, replacement))) {
      const { replacement } = nest;
      const gone = replacement.fix === '' ? withItsSeparator(this.source.text, replacement) : replacement;
      this.text += shift(this.source.text.slice(done, Math.max(done, gone.start)));
      this.#replace(nest, shift);
      done = Math.max(done, gone.end);
    }
    this.text += shift(this.source.text.slice(done, Math.max(done, span.end)));
  }

  #replace({ replacement, inner }: Nest, shift: (text: string) => string): void {
    const { source } = this;
    const part = partOf(source, replacement);
    const indent = shift(`\n${indentAt(source.text, replacement.start)}`).slice(1);
    const id = spanKey(replacement);
    let lineIndent = indent;
    this.written.add(replacement);
    this.#whole(id, part !== undefined && replacement.fix !== '' && isOperand(source, part), () => {
      for (const [at, piece] of piecesOf(
        replacement.fix.replace(/\n$/, ''),
        Object.keys(replacement.captures),
      ).entries()) {
        if (typeof piece === 'string') {
          this.text += piece.replace(/\n(?!\n)/g, `\n${indent}`).replaceAll('\n', this.#lineEnd);
          if (piece.includes('\n')) lineIndent = indent + indentAt(piece, piece.length);
        } else this.#fill(`${id} ${at}`, replacement.captures[piece.name] as Capture, inner, lineIndent);
      }
    });
  }

  #fill(id: string, { text, span }: Capture, inner: readonly Nest[], indent: string): void {
    const { source } = this;
    if (!span) {
      this.text += text;
      return;
    }
    const isLoose = source.syntax.loose.includes(partOf(source, span)?.kind ?? '');
    const was = `\n${indentAt(source.text, span.start)}`;
    const shift = (lines: string): string =>
      this.#hasLongString(span)
        ? lines
        : lines.replaceAll(was, `\n${indent}`).replace(/\n[ \t]+(?=\r?\n)/g, was.length === 1 ? '\n' : '$&');
    this.#whole(id, isLoose, () =>
      this.#copy(span, inner, text.includes('\n') && was !== `\n${indent}` ? shift : (lines) => lines),
    );
  }

  /** The indentation inside such a string is data. */
  #hasLongString(span: Span): boolean {
    const { source } = this;
    const holder = outwards(partAt(source, span.start)).find((part) => holds(part, span)) ?? source.root;
    return [...partsIn(holder)].some(
      (part) => isString(part) && holds(span, part) && textOf(source, part).includes('\n'),
    );
  }

  #whole(id: string, isAtRisk: boolean, write: () => void): void {
    const needsParentheses = this.parenthesised.has(id);
    if (needsParentheses) this.text += '(';
    const start = this.text.length;
    write();
    if (isAtRisk) this.operands.push({ id, span: { start, end: this.text.length } });
    if (needsParentheses) this.text += ')';
  }
}
