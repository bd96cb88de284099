import { closeSync, fsyncSync, ftruncateSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { isMap } from '../data/json.js';
import { Secrets } from '../data/secrets.js';
import { asFixbookError, FixbookError } from '../errors/fixbook-error.js';
import { Halt } from '../machine/world.js';
import { overText, writeRecord } from './record-text.js';
import { JOURNAL_FORMAT, type JournalEntry, type JournalRecord } from './records.js';

const NEWLINE = 0x0a;
const MARKER_START = '⟦';
/** A killed process loses no written line. These must also outlast a power cut, and are rare enough to wait for. */
const FLUSHED: ReadonlySet<JournalEntry['type']> = new Set(['note', 'answer', 'amend', 'pause', 'end', 'undo']);

/** A run's record: JSON Lines, only ever appended to. */
export class Journal {
  readonly #descriptor: number;
  readonly #secrets = new Secrets();
  #hasHidden: boolean;
  #broken: Halt | undefined;

  constructor(
    private readonly file: string,
    private readonly listener: (record: JournalRecord) => void = () => {},
  ) {
    this.#descriptor = openSync(file, 'a', 0o600);
    const earlier = readFileSync(file);
    // A crash may have torn the last line, and the next must not be joined to it.
    ftruncateSync(this.#descriptor, earlier.lastIndexOf(NEWLINE) + 1);
    this.#hasHidden = earlier.includes(MARKER_START);
  }

  /** No secret has been taken out of it, so a replay sees just what the run saw. */
  get isVerbatim(): boolean {
    return !this.#hasHidden;
  }

  append(entry: JournalEntry, at = new Date().toISOString()): void {
    if (this.#broken) throw this.#broken;
    const record = { at, ...entry };
    try {
      writeRecord(record, this.#secrets, (piece) => {
        this.#hasHidden ||= piece.includes(MARKER_START);
        writeFileSync(this.#descriptor, piece);
      });
      if (FLUSHED.has(entry.type)) fsyncSync(this.#descriptor);
    } catch (error) {
      const { message, hint } = asFixbookError(error);
      this.#broken = new Halt(new FixbookError('journal-failed', `Cannot write ${this.file}: ${message}`, { hint }));
      throw this.#broken;
    }
    this.listener(record);
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}

/** Reads every whole line. `reveal` puts back the secrets that the environment still has, for running on from them. */
export function readJournal(file: string, { reveal = false } = {}): JournalRecord[] {
  const bytes = readFileSync(file);
  const secrets = new Secrets();
  const reviver = overText((text) => secrets.reveal(text));
  const records: JournalRecord[] = [];
  for (let start = 0, end = bytes.indexOf(NEWLINE); end !== -1; start = end + 1, end = bytes.indexOf(NEWLINE, start)) {
    const line = bytes.toString('utf8', start, end);
    const record = parseLine(line, reveal && line.includes(MARKER_START) ? reviver : undefined);
    if (!record) {
      throw new FixbookError('bad-journal', `${file}:${records.length + 1} is not a journal record.`, {
        hint: 'The file was changed or damaged. Remove that line and all after it to keep the steps before.',
      });
    }
    if (record.type === 'start' && record.format > JOURNAL_FORMAT) {
      throw new FixbookError('bad-journal', `${file} is in format ${record.format}.`, {
        hint: 'Open it with a newer fixbook.',
      });
    }
    records.push(record);
  }
  return records;
}

export function parseLine(line: string, reviver?: (key: string, value: unknown) => unknown): JournalRecord | undefined {
  try {
    const record: unknown = JSON.parse(line, reviver);
    return isMap(record) && typeof record.type === 'string' ? (record as unknown as JournalRecord) : undefined;
  } catch {
    return undefined;
  }
}
