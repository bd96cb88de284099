// What the writer and the reader of large values agree on. docs/journal.md has an example.
import { isMap, type Json, type JsonMap } from '../data/json.js';

/** A value of about so many characters of JSON is stored by its parts, and referred to. */
const LARGE = 8192;

export type Path = [field: string, ...steps: (string | number)[]];
export type Row = number[];

/** Says what stands at `path` of a record, in place of a null. */
export type Reference = {
  readonly path: Path;
  /** The parts are its items, its pieces, or its keys with their values. */
  readonly kind: 'list' | 'text' | 'map';
  /** The parts that hold its table of parts. Here and in that table, a row is an id, or the first and last of a run. */
  readonly parts: Row[];
  /** The parts that hold its table of numbers, with a row for each of its parts. */
  readonly numbers?: Row[];
};

/** A line that holds parts, whose ids count up from `first`. */
export type PartsLine = { readonly type: 'parts'; readonly first: number; readonly parts: Json[] };

/** Whether its JSON would be large. It looks no further than it must. */
export function isLarge(value: unknown): boolean {
  return roomAfter(value, LARGE) < 0;
}

function roomAfter(value: unknown, room: number): number {
  if (typeof value === 'string') return room - value.length - 3;
  if (typeof value !== 'object' || value === null) return room - 4;
  let left = room - 2;
  if (Array.isArray(value)) for (let at = 0; at < value.length && left >= 0; at++) left = roomAfter(value[at], left);
  else
    for (const key in value) {
      left = roomAfter((value as JsonMap)[key], left - key.length - 3);
      if (left < 0) break;
    }
  return left;
}

/** `:12`, `:12:5` or `(12,5`. It must match its own result, once the numbers are 0. */
const POSITION = /([:(])(0|[1-9]\d{0,8})(?!\d)(?:([:,])(0|[1-9]\d{0,8})(?!\d))?/;

export function hasPosition(text: string): boolean {
  return POSITION.test(text);
}

/**
 * An edit moves every diagnostic below it and changes nothing else of them. So a map's numbers, or the first position
 * in a text, are set to 0 and go into `row`.
 */
export function withoutNumbers(part: Json, row: Row): Json {
  if (typeof part === 'string') {
    return part.replace(POSITION, (_all, lead: string, line: string, between?: string, column?: string) => {
      row.push(Number(line), ...(between ? [Number(column)] : []));
      return `${lead}0${between ? `${between}0` : ''}`;
    });
  }
  if (!isMap(part)) return part;
  const blank = { ...part };
  for (const key in blank) {
    if (!Number.isFinite(blank[key])) continue;
    row.push(blank[key] as number);
    blank[key] = 0;
  }
  return blank;
}

/** The reverse. A map is changed in place. */
export function withNumbers(part: Json, row: Row | undefined): Json {
  if (!row?.length) return part;
  if (typeof part === 'string')
    return part.replace(
      POSITION,
      (_all, lead: string, _line, between?: string) => `${lead}${row[0]}${between ? `${between}${row[1]}` : ''}`,
    );
  const map = part as JsonMap;
  let next = 0;
  for (const key in map) if (map[key] === 0) map[key] = row[next++] as number;
  return map;
}

export function runsOf(ids: readonly number[]): Row[] {
  const runs: Row[] = [];
  for (const id of ids) {
    const last = runs.at(-1);
    if (last?.at(-1) === id - 1) last[1] = id;
    else runs.push([id]);
  }
  return runs;
}

export function idsOf(runs: readonly Row[]): number[] {
  const ids: number[] = [];
  for (const [first = 0, last = first] of runs) for (let id = first; id <= last; id++) ids.push(id);
  return ids;
}
