import type { Span } from '../../../sdk/index.js';
import type { Part, Source } from './source.js';

export const textOf = ({ text }: Source, { start, end }: Span): string => text.slice(start, end);

export const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const spanKey = ({ start, end }: Span): string => `${start}-${end}`;

/** The part itself, and then outwards. */
export function outwards(part: Part): Part[] {
  const chain: Part[] = [];
  for (let one: Part | null = part; one; one = one.parent) chain.push(one);
  return chain;
}

export const commonAncestor = (first: Part, ...others: Part[]): Part =>
  outwards(first).find((part) => others.every((other) => outwards(other).includes(part))) as Part;

/** The innermost part that holds a character. */
export function partAt({ root }: Source, offset: number): Part {
  for (let part = root; ; ) {
    let [low, high] = [0, part.children.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((part.children[middle] as Part).end <= offset) low = middle + 1;
      else high = middle;
    }
    const child = part.children[low];
    if (!child || child.start > offset) return part;
    part = child;
  }
}

/** The innermost part that holds all of a span. */
export const partAround = (source: Source, span: Span): Part =>
  outwards(partAt(source, span.start)).find((part) => holds(part, span)) ?? source.root;

/** The innermost part that is exactly this span. */
export const partOf = (source: Source, span: Span): Part | undefined =>
  outwards(partAt(source, span.start)).find(({ start, end }) => start === span.start && end === span.end);

/** The part itself, and then all inside it, in the order of the text. */
export function* partsIn(part: Part, enters: (part: Part) => boolean = () => true): Generator<Part> {
  const waiting = [part];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    if (enters(next)) for (const child of next.children.toReversed()) waiting.push(child);
  }
}

export const isString = ({ kind, isNamed }: Part): boolean => isNamed && kind.includes('string');

export const isName = ({ kind }: Part): boolean =>
  kind.endsWith('identifier') && !kind.includes('scoped') && !kind.includes('nested');

export const isSequence = ({ syntax }: Source, { kind }: Part): boolean => syntax.sequences.includes(kind);

/** The statement or member that a part is in. */
export const statementOf = (source: Source, part: Part): Part =>
  outwards(part).find(({ parent }) => !parent || isSequence(source, parent)) as Part;

/** Whether it is what an operator, a dot or a call applies to. */
export function isOperand({ syntax }: Source, part: Part): boolean {
  const kind = part.parent?.kind ?? '';
  const isTight = [syntax.members, syntax.calls, syntax.postfix].some((kinds) => kinds.includes(kind));
  return syntax.loose.includes(kind) || (isTight && part.parent?.children[0] === part);
}

/** Its words and signs, without what a formatter decides: space, semicolons and the kind of quotes. */
export function tokensOf(source: Source, part: Part): string[] {
  const tokens: string[] = [];
  for (const one of partsIn(part, (inner) => !isString(inner))) {
    if (isString(one)) tokens.push(textOf(source, one).replaceAll("'", '"'));
    else if (one.children.length === 0 && one.kind !== ';') tokens.push(textOf(source, one).trim());
  }
  return tokens.filter(Boolean);
}

const codes = new WeakMap<Part, string>();

/** The same for two parts that differ only in their layout. */
export function codeOf(source: Source, part: Part): string {
  const code = codes.get(part) ?? tokensOf(source, part).join(' ');
  codes.set(part, code);
  return code;
}

export const isImport = ({ syntax }: Source, { kind, parent }: Part): boolean =>
  syntax.imports.includes(kind) && !parent?.parent;

export const tokensBesideImports = (source: Source): string[] =>
  source.root.children.flatMap((statement) => (isImport(source, statement) ? [] : tokensOf(source, statement)));

/** The indentation inside such a string is data. */
export function hasLongString(source: Source, span: Span = source.root): boolean {
  const holder = partAround(source, span);
  return [...partsIn(holder)].some(
    (part) => isString(part) && holds(span, part) && textOf(source, part).includes('\n'),
  );
}
