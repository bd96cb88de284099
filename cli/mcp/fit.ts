// Makes a JSON value fit a size by leaving out the ends of its long lists, maps and texts. What stays keeps its shape.
import { isMap, type Json } from '../../engine/data/json.js';

/** What it takes to tell of one cut. Whoever tells of it must stay within this. */
export const NOTE_BYTES = 300;
/** A map whose entries would get less than this each is cut like a list. */
const LEAST_SHARE = 1000;

/** A list, map or text of which the items, entries or UTF-16 units before `end` have been given. */
export interface Cut {
  readonly path: string;
  readonly value: Json;
  readonly end: number;
  readonly total: number;
}

export const bytesOf = (value: Json): number => Buffer.byteLength(JSON.stringify(value));

/** `value` from the position `from` on. It takes at most `room` bytes, together with a note for each cut that it adds. */
export function fit(value: Json, path: string, room: number, cuts: Cut[], from = 0): Json {
  if (from === 0 && bytesOf(value) <= room) return value;
  const cutAt = (end: number, total: number): void => {
    if (end < total) cuts.push({ path, value, end, total });
  };
  if (typeof value === 'string') {
    const part = startOf(value.slice(from), room - NOTE_BYTES);
    cutAt(from + part.length, value.length);
    return part;
  }
  if (Array.isArray(value)) {
    const items = value
      .slice(from)
      .map((item, index): Member => ({ path: `${path}[${from + index}]`, item, label: 1 }));
    const taken = leading(items, room, cuts);
    cutAt(from + taken.length, value.length);
    return taken;
  }
  if (!isMap(value)) return value;

  const entries = Object.entries(value).slice(from);
  const members = entries.map(([key, item]): Member => ({ path: pathTo(path, key), item, label: bytesOf(key) + 2 }));
  const share = shareOf(members, room);
  const taken =
    share >= LEAST_SHARE ? members.map((one) => fit(one.item, one.path, share, cuts)) : leading(members, room, cuts);
  cutAt(from + taken.length, from + entries.length);
  return Object.fromEntries(entries.slice(0, taken.length).map(([key], index) => [key, taken[index] ?? null]));
}

interface Member {
  readonly path: string;
  readonly item: Json;
  /** The bytes of its key and punctuation. */
  readonly label: number;
}

/** As many whole members as fit, or else the start of the first. */
function leading(members: readonly Member[], room: number, cuts: Cut[]): Json[] {
  const taken: Json[] = [];
  let left = room - NOTE_BYTES - 2;
  for (const { item, label } of members) {
    const size = label + bytesOf(item);
    if (size > left) break;
    taken.push(item);
    left -= size;
  }
  const [first] = members;
  if (taken.length > 0 || !first || left < LEAST_SHARE) return taken;
  return [fit(first.item, first.path, Math.max(left - first.label, NOTE_BYTES + 2), cuts)];
}

/** The most that each member may take, once the small ones have all that they need. */
function shareOf(members: readonly Member[], room: number): number {
  let left = members.reduce((rest, { label }) => rest - label, room - 2);
  const sizes = members.map(({ item }) => bytesOf(item)).sort((one, other) => one - other);
  for (const [index, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return room;
}

function startOf(text: string, room: number): string {
  let [end, left] = [0, room - 2];
  for (const character of text) {
    left -= bytesOf(character) - 2;
    if (left < 0) break;
    end += character.length;
  }
  return text.slice(0, end);
}

function pathTo(path: string, key: string): string {
  if (!/^[a-z_]\w*$/i.test(key)) return `${path}[${JSON.stringify(key)}]`;
  return path ? `${path}.${key}` : key;
}
