import { closeSync, fsyncSync, ftruncateSync, openSync, writeFileSync } from 'node:fs';
import type { JsonMap } from '../data/json.js';
import { Secrets } from '../data/secrets.js';
import { asFixbookError } from '../errors/fixbook-error.js';
import { Halt } from '../machine/world.js';
import { hiddenLine, VERBATIM_RECORDS } from './hidden-records.js';
import { lengthOfWholeLines } from './lines.js';
import { partsOf } from './read-journal.js';
import type { JournalEntry, JournalRecord } from './records.js';
import type { RunKey } from './run-key.js';
import { isLarge } from './value-parts.js';
import { ValueWriter } from './value-writer.js';

/** A killed process loses no written line. These must also outlast a power cut, and are rare enough to wait for. */
const FLUSHED: ReadonlySet<JournalEntry['type']> = new Set(['note', 'answer', 'amend', 'pause', 'end', 'undo']);

/** A run's record: JSON Lines, only ever appended to. */
export class Journal {
  readonly #descriptor: number;
  readonly #secrets = new Secrets();
  #values: ValueWriter | undefined;
  #broken: Halt | undefined;

  constructor(
    private readonly file: string,
    private readonly listener: (record: JournalRecord) => void = () => {},
    private key?: RunKey,
  ) {
    this.#descriptor = openSync(file, 'a+', 0o600);
    // A crash may have torn the last line, and the next must not be joined to it.
    ftruncateSync(this.#descriptor, lengthOfWholeLines(this.#descriptor));
  }

  append(entry: JournalEntry, at = new Date().toISOString()): void {
    if (this.#broken) throw this.#broken;
    const record = { at, ...entry };
    if (entry.type === 'start' && entry.dry_run) this.key = undefined;
    const isLast = entry.type === 'end' || entry.type === 'undo';
    try {
      this.#write(JSON.stringify(this.#withReferences(record as unknown as JsonMap)));
      if (FLUSHED.has(entry.type)) fsyncSync(this.#descriptor);
    } catch (error) {
      const { message, hint } = asFixbookError(error);
      this.#broken = new Halt('journal-failed', `Cannot write ${this.file}: ${message}`, { hint });
      throw this.#broken;
    }
    if (isLast) this.key?.destroy();
    this.listener(record);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** The start must be the first line, and `runs` shows the last one's message without reading any other. */
  #withReferences(record: JsonMap): JsonMap {
    if (!isLarge(record) || record.type === 'start' || VERBATIM_RECORDS.has(String(record.type))) return record;
    const fields = Object.keys(record).filter((field) => field !== 'message' && isLarge(record[field]));
    if (fields.length === 0) return record;
    this.#values ??= new ValueWriter(partsOf(this.file, this.key), this.#secrets, (first, parts) =>
      this.#write(`{"at":"${new Date().toISOString()}","type":"parts","first":${first},"parts":${parts}}`),
    );
    return this.#values.store(record, fields);
  }

  #write(line: string): void {
    writeFileSync(this.#descriptor, `${hiddenLine(line, this.#secrets, this.key)}\n`);
  }
}
