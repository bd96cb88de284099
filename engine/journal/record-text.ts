import { isMap } from '../data/json.js';
import type { Secrets } from '../data/secrets.js';
import type { JournalRecord } from './records.js';

const LONG_LIST = 256;
const ITEMS_IN_A_PIECE = 32;
/** A record's long lists stand near its top, as in `result.diagnostics`. */
const DEEPEST_LIST = 3;

/** A replacer or reviver that converts all text. Keys count too, since data is grouped by its text. */
export function overText(convert: (text: string) => string): (key: string, value: unknown) => unknown {
  return (key, value) => {
    if (typeof value === 'string') return convert(value);
    const isRecord = key === '' && isMap(value) && 'at' in value;
    if (isRecord || !isMap(value) || Object.keys(value).every((name) => convert(name) === name)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [convert(name), inner]));
  };
}

/**
 * Gives `write` a record's line, without its secrets. One with a long list goes in pieces, since megabytes of text
 * would be copied several times on their way to the file.
 */
export function writeRecord(record: JournalRecord, secrets: Secrets, write: (piece: string) => void): void {
  const textOf = (value: object): string => {
    const text = JSON.stringify(value);
    if (!secrets.mayBeIn(text)) return text;
    return JSON.stringify(
      value,
      overText((part) => secrets.hide(part)),
    );
  };
  const itemsOf = (list: readonly unknown[]): string => textOf(list).slice(1, -1);

  const writeInPieces = (value: unknown, depth: number): void => {
    if (!holdsLongList(value, depth)) write(itemsOf([value]));
    else if (Array.isArray(value)) {
      for (let start = 0; start < value.length; start += ITEMS_IN_A_PIECE)
        write((start === 0 ? '[' : ',') + itemsOf(value.slice(start, start + ITEMS_IN_A_PIECE)));
      write(']');
    } else {
      const entries = Object.entries(value as object).filter(([, part]) => part !== undefined);
      for (const [index, [key, part]] of entries.entries()) {
        write(`${index === 0 ? '{' : ','}${depth === 0 ? JSON.stringify(key) : itemsOf([key])}:`);
        writeInPieces(part, depth + 1);
      }
      write(depth === 0 ? '}\n' : '}');
    }
  };

  if (holdsLongList(record)) writeInPieces(record, 0);
  else write(`${textOf(record)}\n`);
}

export function holdsLongList(value: unknown, depth = 0): boolean {
  if (Array.isArray(value)) return value.length > LONG_LIST;
  return depth < DEEPEST_LIST && isMap(value) && Object.values(value).some((part) => holdsLongList(part, depth + 1));
}
