// Fills in the templates of one file's replacements, those inside each other too.
import type { Span } from '../../../sdk/index.js';
import type { Capture } from '../syntax/ast-grep.js';
import { hasLongString, holds, isOperand, partOf, spanKey } from '../syntax/parts.js';
import { indentAt } from '../syntax/places.js';
import type { Source } from '../syntax/source.js';
import type { Replacement } from './find-site.js';
import { lineEndOf, withItsSeparator } from './splice.js';
import { piecesOf } from './template.js';

/** A replacement, with those inside it. */
interface Nest {
  readonly replacement: Replacement;
  readonly inner: Nest[];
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

export class Writer {
  /** Where each is in the new text, the inner before the outer. One inside code that another throws away is not there. */
  readonly written = new Map<Replacement, Span>();
  /** What must stay one piece in the new text, and where it is there. */
  readonly operands: { readonly id: string; readonly span: Span }[] = [];
  readonly #lineEnd: string;
  text = '';

  constructor(
    private readonly source: Source,
    private readonly parenthesised: ReadonlySet<string>,
    replacements: readonly Replacement[],
  ) {
    this.#lineEnd = lineEndOf(source.text);
    this.#copy({ start: 0, end: source.text.length }, nested(replacements), (text) => text);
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
    const pieces = piecesOf(replacement.fix.replace(/\n$/, ''), Object.keys(replacement.captures));
    let lineIndent = indent;
    const start = this.text.length;
    this.#whole(id, part !== undefined && replacement.fix !== '' && isOperand(source, part), () => {
      for (const [at, piece] of pieces.entries()) {
        if (typeof piece === 'string') {
          this.text += piece.replace(/\n(?!\n)/g, `\n${indent}`).replaceAll('\n', this.#lineEnd);
          if (piece.includes('\n')) lineIndent = indent + indentAt(piece, piece.length);
        } else
          this.#fill(
            `${id} ${at}`,
            replacement.captures[piece.name] as Capture,
            inner,
            lineIndent,
            pieces.slice(at + 1).every((rest) => rest === ''),
          );
      }
    });
    this.written.set(replacement, { start, end: this.text.length });
  }

  #fill(id: string, { text, span }: Capture, inner: readonly Nest[], indent: string, isLast: boolean): void {
    const { source } = this;
    if (!span) {
      this.text += text;
      return;
    }
    const kind = partOf(source, span)?.kind ?? '';
    // A word before a function, such as `async`, is meant to become part of it.
    const isLoose = source.syntax.loose.includes(kind) && !(isLast && kind === 'arrow_function');
    const was = `\n${indentAt(source.text, span.start)}`;
    const shift = (lines: string): string =>
      hasLongString(source, span) ? lines : lines.replace(new RegExp(`${was}(?!\\r?\\n)`, 'g'), `\n${indent}`);
    this.#whole(id, isLoose, () =>
      this.#copy(span, inner, text.includes('\n') && was !== `\n${indent}` ? shift : (lines) => lines),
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
