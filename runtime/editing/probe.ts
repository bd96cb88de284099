// A half-typed expression is cut at the cursor and closed again, so that the checker can say what is known there.
import { splitAtTags } from '../../engine/expressions/tags.js';
import { CURSOR } from './cursor.js';

export interface Probe {
  /** An expression that ends in reading the field `CURSOR`: of what precedes the cursor, or else of `CURSOR` itself. */
  readonly source: string;
  /** The whole text, with that for the expression at the cursor. */
  readonly text: string;
  /** A name, a key as in `steps['…`, or a text that something is compared to. */
  readonly wants: 'name' | 'key' | 'text';
}

const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[.[]\?|["'()[\]{}?:]/g;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '[?': ']', '{': '}', '?': ' : null' };

/** What would complete the start of an expression. Nothing when it has ended already, or is inside a text. */
function closersOf(start: string): string | undefined {
  const open: string[] = [];
  for (const [token] of start.matchAll(TOKEN)) {
    const closer = CLOSERS[token];
    if (closer) open.unshift(closer);
    else if (token === ':' && open[0] === CLOSERS['?']) open.shift();
    else if (token === '"' || token === "'") return undefined;
    else if (')]}'.includes(token) && open.shift() === undefined) return undefined;
  }
  return open.join('');
}

function cut(typed: string): Pick<Probe, 'source' | 'wants'> | undefined {
  const quoted = /(\[\??|\s*[=!]=)\s*["'][\w-]*$/.exec(typed);
  const start = quoted ? `${typed.slice(0, quoted.index)}.` : typed.replace(/\w*$/, '');
  const closers = closersOf(start);
  if (closers === undefined) return undefined;
  const owner = /\.\??\s*$/.test(start) ? '' : `${CURSOR}.`;
  return { source: start + owner + CURSOR + closers, wants: !quoted ? 'name' : quoted[0][0] === '[' ? 'key' : 'text' };
}

/** `text` has the cursor in it. `isBare`: it is an expression with no `${{ }}`, as a condition is. */
export function probeOf(text: string, isBare: boolean): Probe | undefined {
  const at = text.indexOf(CURSOR);
  const opening = text.lastIndexOf('${{', at);
  if (opening === -1) {
    const bare = isBare ? cut(text.slice(0, at)) : undefined;
    return bare && { ...bare, text: bare.source };
  }
  const inner = cut(text.slice(opening + 3, at));
  const following = text.slice(at).replace(/^(?:(?!\$\{\{).)*?\}\}+|^[^\n]*?(?=\$\{\{|\n|$)/s, '');
  return inner && { ...inner, text: withBlocksEnded(`${text.slice(0, opening + 3)}${inner.source} }}${following}`) };
}

/** A loop's names are known only once it has its `end`. */
function withBlocksEnded(text: string): string {
  const split = splitAtTags(text);
  const kinds = typeof split === 'number' ? [] : split.tags.map(({ kind }) => kind);
  const open =
    kinds.filter((kind) => kind === 'if' || kind === 'for').length - kinds.filter((kind) => kind === 'end').length;
  return text + '${{ end }}'.repeat(Math.max(0, open));
}
