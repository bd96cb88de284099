import type { Span } from '../errors/problem.js';
import { entriesOf, itemsOf, type Located } from './located.js';

type PackedValue = null | boolean | number | string | PackedNode[] | { map: PackedEntry[] };
type PackedNode = [start: number, end: number, value: PackedValue];
type PackedEntry = [key: string, start: number, end: number, node: PackedNode, comment?: string];

/** A file's values and their positions as JSON, which is read many times faster than YAML. */
export function packLocated(root: Located): string {
  const pack = (node: Located): PackedNode => [node.span.start, node.span.end, packValue(node)];
  const packEntry = ([key, entry]: [string, Located]): PackedEntry => {
    const { start, end } = entry.keySpan ?? entry.span;
    return entry.comment === undefined ? [key, start, end, pack(entry)] : [key, start, end, pack(entry), entry.comment];
  };
  const packValue = (node: Located): PackedValue => {
    if (node.value === null || typeof node.value !== 'object') return node.value;
    return Array.isArray(node.value) ? itemsOf(node).map(pack) : { map: [...entriesOf(node)].map(packEntry) };
  };
  return JSON.stringify(pack(root));
}

export function unpackLocated(packed: string, file: string, text: string): Located {
  const at = (start: number, end: number): Span => ({ file, text, start, end });
  // Indexes, since destructuring is slow in code that runs once.
  const unpack = (node: PackedNode): Located => ({ value: unpackValue(node[2]), span: at(node[0], node[1]) });
  const unpackValue = (value: PackedValue): Located['value'] => {
    if (value === null || typeof value !== 'object') return value;
    if (Array.isArray(value)) return value.map(unpack);
    const entries = new Map<string, Located>();
    value.map.forEach((entry) => {
      const { value: inner, span } = unpack(entry[3]);
      entries.set(entry[0], { value: inner, span, keySpan: at(entry[1], entry[2]), comment: entry[4] });
    });
    return entries;
  };
  return unpack(JSON.parse(packed));
}
