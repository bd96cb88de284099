import { isMap, type Json, type JsonMap } from '../data/json.js';
import { Secrets } from '../data/secrets.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { unlessItFails } from '../errors/unless-it-fails.js';
import { type Hidden, type Revealed, revealed } from './hidden-records.js';
import { type Line, lineAt, linesFromEnd, linesOf, type Place } from './lines.js';
import { JOURNAL_FORMAT, type JournalRecord } from './records.js';
import type { RunKey } from './run-key.js';
import { isLarge, type PartsLine, type Reference } from './value-parts.js';
import { ValueReader } from './value-reader.js';

/** The large fields of a longer line are read again when they are asked for. */
const LONGEST_KEPT_LINE = 64 * 1024;
/** What a resumed run computes from. The other records only tell what it did. */
const RESUMED_FROM: ReadonlySet<unknown> = new Set(['start', 'amend', 'result', 'note', 'parts']);

export interface ReadOptions {
  /** Puts the secrets back, for running on from the records. */
  readonly reveal?: boolean;
  readonly key?: RunKey;
}

export interface Reading {
  readonly records: JournalRecord[];
  /** The variables whose values a resumed run would lack. `null` stands for a secret that had none. */
  readonly lacking: (string | null)[];
}

/** Reads every whole line. A large field is a getter that reads from the file, so keep its value rather than ask twice. */
export function readJournal(file: string, options: ReadOptions = {}): Reading {
  return new Reader(file, options).read();
}

/** Every part of the journal's large values, in order. Nothing stands for one that lacks a secret. */
export function* partsOf(file: string, key: RunKey | undefined): Generator<Json | undefined> {
  const reader = new Reader(file, { reveal: true, key });
  for (const { text } of linesOf(file)) {
    const line = text.includes('"parts"') ? reader.parse(text) : undefined;
    if (line?.record.type !== 'parts') continue;
    for (const part of line.record.parts as Json[]) yield line.lacking.length > 0 ? undefined : part;
  }
}

/** Read from the end, so that it does not cost the journal's size. Its large values are null. */
export function lastRecordOf(file: string): JournalRecord | undefined {
  for (const text of linesFromEnd(file)) {
    const record = parseLine(text);
    if (record?.type !== 'parts') return record as JournalRecord | undefined;
  }
  return undefined;
}

class Reader {
  readonly #secrets = new Secrets();
  readonly #values = new ValueReader();
  #format = JOURNAL_FORMAT;
  #latest: { read: () => Json; value: Json } | undefined;

  constructor(
    private readonly file: string,
    private readonly options: ReadOptions,
  ) {}

  read(): Reading {
    const records: JournalRecord[] = [];
    const lacking = new Set<string | null>();
    let number = 0;
    for (const line of linesOf(this.file)) {
      number += 1;
      if (number === 1) this.#takeFormat(parseLine(line.text));
      const parsed = this.parse(line.text);
      if (!parsed) throw this.#damaged(number, 'is not a journal record');
      const { record } = parsed;
      if (!this.#followsOn(record)) throw this.#damaged(number, 'needs a line before it that is missing');
      if (RESUMED_FROM.has(record.type)) for (const name of parsed.lacking) lacking.add(name);
      if (record.type === 'parts') this.#values.add((record.parts as Json[]).length, this.#again(line, 'parts'));
      else records.push(this.#withLargeFields(record, line) as unknown as JournalRecord);
    }
    return { records, lacking: [...lacking] };
  }

  parse(text: string): Revealed | undefined {
    const record = parseLine(text);
    if (!record) return undefined;
    const hidden = record.hidden as Hidden | undefined;
    if (hidden) delete record.hidden;
    const hasSecrets = hidden !== undefined || (this.#format === 1 && text.includes('⟦'));
    return this.options.reveal && hasSecrets
      ? revealed(record, hidden, this.#secrets, this.options.key)
      : { record, lacking: [] };
  }

  #takeFormat(start: JsonMap | undefined): void {
    if (start?.type !== 'start') return;
    this.#format = Number(start.format);
    if (this.#format > JOURNAL_FORMAT) {
      throw new FixbookError('bad-journal', `${this.file} is in format ${this.#format}.`, {
        hint: 'Open it with a newer fixbook.',
      });
    }
  }

  #followsOn(record: JsonMap): boolean {
    const { count } = this.#values;
    if (record.type === 'parts') return (record as PartsLine).first === count && Array.isArray(record.parts);
    return referencesOf(record).every(({ parts, numbers = [] }) =>
      [...parts, ...numbers].every((run) => (run.at(-1) as number) < count),
    );
  }

  #withLargeFields(record: JsonMap, line: Line): JsonMap {
    const references = referencesOf(record);
    const isLong = line.length > LONGEST_KEPT_LINE;
    if (references.length === 0 && !isLong) return record;
    const light: JsonMap = {};
    for (const [field, value] of Object.entries(record)) {
      if (field === 'stored') continue;
      if (references.some(({ path }) => path[0] === field))
        this.#defer(light, field, this.#values.fieldOf.bind(this.#values, field, value, references));
      else if (isLong && isLarge(value)) this.#defer(light, field, this.#again(line, field));
      else light[field] = value;
    }
    return light;
  }

  #defer(record: JsonMap, field: string, read: () => Json): void {
    const get = (): Json => {
      if (this.#latest?.read !== read) this.#latest = { read, value: read() };
      return this.#latest.value;
    };
    Object.defineProperty(record, field, { get, enumerable: true });
  }

  /** Holds on to the line's place, and not to its text. */
  #again<Value extends Json>({ offset, length }: Place, field: string): () => Value {
    return () => {
      const value = this.parse(lineAt(this.file, { offset, length }))?.record[field];
      if (value !== undefined) return value as Value;
      throw new FixbookError('bad-journal', `${this.file} was changed while it was being read.`, {
        hint: 'Try again.',
      });
    };
  }

  #damaged(number: number, fault: string): FixbookError {
    return new FixbookError('bad-journal', `${this.file}:${number} ${fault}.`, {
      hint: 'The file was changed or damaged. Remove that line and all after it to keep the steps before.',
    });
  }
}

function referencesOf({ stored }: JsonMap): Reference[] {
  return (stored ?? []) as Reference[];
}

function parseLine(line: string): JsonMap | undefined {
  const record: unknown = unlessItFails(() => JSON.parse(line));
  return isMap(record) && typeof record.type === 'string' ? record : undefined;
}
