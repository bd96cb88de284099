import type { Json } from '../data/json.js';
import type { Span } from '../errors/problem.js';

/** A YAML value that remembers where it was written, even after an override is merged into it. */
export interface Located {
  readonly value: null | boolean | number | string | readonly Located[] | ReadonlyMap<string, Located>;
  readonly span: Span;
  /** Where its key stands, when it is a map's value. */
  readonly keySpan?: Span;
  /** The comment above its key, or else the one beside it. */
  readonly comment?: string;
}

const NO_ENTRIES: ReadonlyMap<string, Located> = new Map();

// These readers pass over a value of the wrong type. The schema reports it, and the same pass goes on to find more.

export function entriesOf(node: Located | undefined): ReadonlyMap<string, Located> {
  return node?.value instanceof Map ? node.value : NO_ENTRIES;
}

export function itemsOf(node: Located | undefined): readonly Located[] {
  return Array.isArray(node?.value) ? node.value : [];
}

export function locatedText(node: Located | undefined): string | undefined {
  return typeof node?.value === 'string' ? node.value : undefined;
}

export function child(node: Located | undefined, key: string): Located | undefined {
  return entriesOf(node).get(key);
}

export function keySpanOf(node: Located): Span {
  return node.keySpan ?? node.span;
}

export function toJson(node: Located): Json {
  const { value } = node;
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(toJson);
  return Object.fromEntries([...entriesOf(node)].map(([key, entry]) => [key, toJson(entry)]));
}

/** The node at a path, or the nearest one above it that exists. */
export function locate(root: Located, path: readonly string[]): Located {
  let node = root;
  for (const step of path) {
    const next = child(node, step) ?? itemsOf(node)[Number(step)];
    if (!next) break;
    node = next;
  }
  return node;
}

/**
 * Where characters `start` to `end` of a string stand in its file. Quotes, escapes and folding make the two differ,
 * so the string's visible characters are matched against the source in order.
 */
export function spanInside(span: Span, value: string, start: number, end: number): Span {
  const isBlock = /[|>]/.test(span.text[span.start] ?? '') && !span.text.startsWith(value, span.start);
  let cursor = isBlock ? span.text.indexOf('\n', span.start) : span.start;
  let from: number | undefined;
  for (let index = 0; index < Math.min(Math.max(end, start + 1), value.length); index += 1) {
    const character = value.charAt(index);
    if (character.trim() === '') continue;
    const found = span.text.indexOf(character, cursor);
    if (found === -1 || found >= span.end) continue;
    if (index >= start) from ??= found;
    cursor = found + 1;
  }
  return { ...span, start: from ?? cursor, end: cursor };
}

/** A map with these entries put in. Undefined takes one out. */
export function withEntries(node: Located, changes: Readonly<Record<string, Located | undefined>>): Located {
  if (!(node.value instanceof Map)) return node;
  const entries = new Map(entriesOf(node));
  for (const [key, entry] of Object.entries(changes)) {
    if (entry) entries.set(key, entry);
    else entries.delete(key);
  }
  return { ...node, value: entries };
}
