// The cursor is written into the text as a word, and the parser then says what it stands in.
import { entriesOf, itemsOf, type Located, locatedText } from '../../engine/source/located.js';
import { closersOf, mendYaml } from './mend-yaml.js';

export const CURSOR = 'fixbook0cursor';

export interface Spot {
  /** The file with the cursor in it, mended as far as it had to be. */
  readonly root: Located;
  /** The keys that lead to the value with the cursor, or to the map in one of whose keys it is. */
  readonly path: readonly string[];
  readonly node: Located;
  readonly isKey: boolean;
}

export function withCursor(text: string, offset: number): string {
  return text.slice(0, offset) + CURSOR + text.slice(offset);
}

/** Nothing in a comment, or where the file is too broken. */
export function spotAt(file: string, text: string, offset: number): Spot | undefined {
  const before = text.slice(0, offset);
  const head = before.slice(before.lastIndexOf('\n') + 1) + CURSOR;
  const [tail = ''] = text.slice(offset).split('\n', 1);
  const ending = (end: string): string => before + CURSOR + end + text.slice(offset + tail.length);
  const word = /^[\w./-]*/.exec(tail)?.[0] ?? '';
  // A word alone on its line is the start of a key, although it may also parse as a value.
  const isLoneWord = /^ *[\w./-]+ *$/.test(head + tail);
  const closers = closersOf(head);
  const endings = [...(isLoneWord ? [`${word}:`] : []), tail, ...(closers ? [word + closers] : [])];
  const line = before.split('\n').length - 1;
  // Dropping the rest of the line comes last, since it can turn a key into a value.
  const root = mendYaml(file, endings.map(ending), line) ?? mendYaml(file, [ending(word)], line);
  return root && find(root, root, []);
}

function find(root: Located, node: Located, path: readonly string[]): Spot | undefined {
  if (locatedText(node)?.includes(CURSOR)) return { root, path, node, isKey: false };
  for (const [key, inner] of [...entriesOf(node), ...itemsOf(node).entries()]) {
    const spot = String(key).includes(CURSOR)
      ? { root, path, node, isKey: true }
      : find(root, inner, [...path, String(key)]);
    if (spot) return spot;
  }
  return undefined;
}

/** The node at exactly this path. */
export function nodeAt(root: Located | undefined, path: readonly string[]): Located | undefined {
  return path.reduce((node, step) => entriesOf(node).get(step) ?? itemsOf(node)[Number(step)], root);
}
