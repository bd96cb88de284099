import { hash } from 'node:crypto';
import type { Diagnostic } from '../../../sdk/index.js';

export type Described = Pick<Diagnostic, 'source' | 'kind' | 'file' | 'cell' | 'line' | 'code' | 'message'>;

const digest = (text: string, length: number): string => hash('sha1', text).slice(0, length);

/** A message's first line, without the line numbers that some rules mention. */
export function headline(message: string): string {
  return (message.split('\n', 1)[0] ?? '').replace(/\b(line|column|cell) \d+/g, '$1');
}

/** What a diagnostic says, apart from where in its file. Two that differ in this are never the same one. */
export function statement({ source, kind, file, code, message }: Described): string {
  return [source, file, code, kind === 'unreadable' ? kind : headline(message)].join('\0');
}

/** The two things that tell apart diagnostics with one statement, without counting lines. */
export interface Surroundings {
  /** The text of its line. */
  readonly text: string;
  /** The lines that open the blocks around it: its function, its class. */
  readonly scope: string;
}

/** Hashes of the statement, the line and the scope, side by side so that a comparison can use each alone. */
export function fingerprintOf(diagnostic: Described, { text, scope }: Surroundings): string {
  return digest(statement(diagnostic), 10) + digest(text, 4) + digest(scope, 4);
}

/** A fingerprint without the number that tells exact twins apart, which depends on what else was in the list. */
export const fingerprintStem = ({ fingerprint }: Pick<Diagnostic, 'fingerprint'>): string =>
  fingerprint.replace(/-\d+$/, '');
export const textPart = ({ fingerprint }: Diagnostic): string => fingerprint.slice(10, 14);
export const scopePart = ({ fingerprint }: Diagnostic): string => fingerprint.slice(14, 18);

const BLANK = digest('', 4);
export const hasText = (one: Diagnostic): boolean => textPart(one) !== BLANK;
export const isTopLevel = (one: Diagnostic): boolean => scopePart(one) === BLANK;

/** Hands out fingerprints, numbering those that are already in use. */
export class UniqueFingerprints {
  readonly #taken: Set<string>;
  readonly #repeats = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken);
  }

  claim(wanted: string): string {
    let fingerprint = wanted;
    while (this.#taken.has(fingerprint)) {
      const stem = fingerprintStem({ fingerprint: wanted });
      const repeat = (this.#repeats.get(stem) ?? 1) + 1;
      this.#repeats.set(stem, repeat);
      fingerprint = `${stem}-${repeat}`;
    }
    this.#taken.add(fingerprint);
    return fingerprint;
  }
}
