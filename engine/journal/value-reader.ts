import { deepCopy, type Json, type JsonMap, own, setOwn } from '../data/json.js';
import { idsOf, type Reference, type Row, withNumbers } from './value-parts.js';

interface Shelf {
  readonly first: number;
  readonly load: () => Json[];
  /** Kept for as long as memory is not wanted for anything else. */
  loaded?: WeakRef<Json[]>;
}

/** Puts a journal's large values together from their parts, which stay on disk until they are asked for. */
export class ValueReader {
  readonly #shelves: Shelf[] = [];
  #count = 0;

  /** How many parts there are so far. */
  get count(): number {
    return this.#count;
  }

  add(count: number, load: () => Json[]): void {
    this.#shelves.push({ first: this.#count, load });
    this.#count += count;
  }

  /** A field's value, from what its record holds of it. Each call gives maps and lists of its own. */
  fieldOf(field: string, rest: Json, references: readonly Reference[]): Json {
    const record: JsonMap = { [field]: deepCopy(rest) };
    for (const reference of references) {
      const { path } = reference;
      if (path[0] !== field) continue;
      const holder = path.slice(0, -1).reduce<Json | undefined>(partAt, record);
      // With secrets hidden, two keys may have become one.
      if (typeof holder === 'object' && holder) setOwn(holder as JsonMap, String(path.at(-1)), this.#whole(reference));
    }
    return record[field] as Json;
  }

  #whole({ kind, parts, numbers = [] }: Reference): Json {
    const tableOf = (pieces: readonly Row[]): Row[] => this.#parts(pieces).flat() as Row[];
    const rows = tableOf(numbers);
    const items = this.#parts(tableOf(parts)).map((part, at) => withNumbers(deepCopy(part), rows[at]));
    if (kind === 'list') return items;
    return kind === 'text' ? items.join('') : Object.fromEntries(items as [string, Json][]);
  }

  #parts(runs: readonly Row[]): Json[] {
    let [first, parts]: [number, Json[]] = [0, []];
    return idsOf(runs).map((id) => {
      if (id < first || id >= first + parts.length) {
        const shelf = this.#shelfOf(id);
        [first, parts] = [shelf.first, shelf.loaded?.deref() ?? shelf.load()];
        if (!shelf.loaded?.deref()) shelf.loaded = new WeakRef(parts);
      }
      return parts[id - first] as Json;
    });
  }

  #shelfOf(id: number): Shelf {
    let [low, high] = [0, this.#shelves.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#shelves[middle] as Shelf).first <= id) low = middle;
      else high = middle - 1;
    }
    return this.#shelves[low] as Shelf;
  }
}

function partAt(value: Json | undefined, step: string | number): Json | undefined {
  return typeof value === 'object' && value !== null ? own(value as JsonMap, String(step)) : undefined;
}
