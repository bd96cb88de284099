import { hash } from 'node:crypto';
import { isMap, type Json, type JsonMap, mapValues } from '../data/json.js';
import type { Secrets } from '../data/secrets.js';
import { piecesOfTable, piecesOfText } from './pieces.js';
import { hasPosition, isLarge, type Path, type Reference, type Row, runsOf, withoutNumbers } from './value-parts.js';

const LINE_CHARACTERS = 128 * 1024;

/** Stores each distinct part of a journal's large values once. */
export class ValueWriter {
  /** By digest. */
  readonly #ids = new Map<string, number>();
  #count = 0;
  #unwritten: string[] = [];
  #unwrittenLength = 0;

  /** `earlier` has the journal's parts so far, with a hole for each that cannot be read as it was. */
  constructor(
    earlier: Iterable<Json | undefined>,
    private readonly secrets: Secrets,
    private readonly writeParts: (first: number, json: string) => void,
  ) {
    for (const part of earlier) {
      if (part !== undefined) this.#ids.set(digestOf(JSON.stringify(part)), this.#count);
      this.#count += 1;
    }
  }

  /** Writes the new parts of these fields, and gives the record that refers to them. */
  store(record: JsonMap, fields: readonly string[]): JsonMap {
    const stored: Reference[] = [];
    const rest = mapValues(record, (value, field) =>
      fields.includes(field) ? this.#without(value, [field], stored) : value,
    );
    this.#flush();
    // Whatever holds a value must be put together before it.
    return { ...rest, stored: stored.reverse() };
  }

  /** What is left of a large value in its place. */
  #without(value: Json, path: Path, stored: Reference[]): Json {
    const small = (part: Json, step: string | number): Json =>
      isLarge(part) ? this.#without(part, [...path, step], stored) : part;
    if (typeof value === 'string') {
      const pieces = piecesOfText(value, this.secrets.find(value));
      const texts = pieces.map(({ text }) => text);
      stored.push(this.#refer(path, 'text', texts, (at) => pieces[at]?.hasSecret === true));
    } else if (Array.isArray(value)) {
      const items = Array.from(value, (item, at) => small(item ?? null, at));
      const hasSecret = (item: unknown): boolean =>
        typeof item === 'string' && hasPosition(item) && this.secrets.find(item).length > 0;
      stored.push(this.#refer(path, 'list', items, (at) => hasSecret(items[at])));
    } else {
      const map = isMap(value) ? mapValues(value, small) : value;
      if (!isMap(map) || !isLarge(map)) return map;
      const entries = Object.entries(map).filter(([, part]) => part !== undefined);
      stored.push(this.#refer(path, 'map', entries, () => false));
    }
    return null;
  }

  /** A part that `hasSecret` keeps its numbers, since they may belong to it. */
  #refer(path: Path, kind: Reference['kind'], parts: readonly Json[], hasSecret: (at: number) => boolean): Reference {
    const rows: Row[] = [];
    const ids = parts.map((part, at) => {
      const row: Row = [];
      rows.push(row);
      return this.#idOf(hasSecret(at) ? part : withoutNumbers(part, row));
    });
    const tableOf = (table: readonly Row[]): Row[] => runsOf(piecesOfTable(table).map((piece) => this.#idOf(piece)));
    const numbers = rows.some((row) => row.length > 0) && tableOf(rows);
    return { path, kind, parts: tableOf(runsOf(ids)), ...(numbers && { numbers }) };
  }

  #idOf(part: Json): number {
    const json = JSON.stringify(part);
    const digest = digestOf(json);
    const known = this.#ids.get(digest);
    if (known !== undefined) return known;
    const id = this.#count++;
    this.#ids.set(digest, id);
    this.#unwritten.push(json);
    this.#unwrittenLength += json.length;
    if (this.#unwrittenLength > LINE_CHARACTERS) this.#flush();
    return id;
  }

  #flush(): void {
    if (this.#unwritten.length === 0) return;
    this.writeParts(this.#count - this.#unwritten.length, `[${this.#unwritten.join(',')}]`);
    [this.#unwritten, this.#unwrittenLength] = [[], 0];
  }
}

function digestOf(json: string): string {
  return hash('sha256', json, 'base64');
}
