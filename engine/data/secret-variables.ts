// Secrets that are known by their value, since the environment has them.
import { existsSync } from 'node:fs';
import type { Span } from './secret-shapes.js';

export type Variable = readonly [name: string, value: string];

const SECRET_NAME =
  /TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|(?:API|ACCESS|PRIVATE|AUTH)_?KEY|_(?:KEY|PASS|PWD|PAT|DSN)$/i;
/** Shorter values ("true", "1") occur in ordinary text. */
export const SHORTEST_SECRET = 8;
/** So much of a token, or of a line of a key, is enough to tell it by. Less may be the prefix of all of its kind. */
const TELLING = 16;
const IS_RANDOM = /^(?=.*\d)(?=.*[A-Za-z])[\w+/=.~-]{16,}$/;
/** A shorter one is likely a word such as "postgres", and is hidden only where it stands in a URL. */
const URL_PASSWORD = /^[a-z][\w+.-]*:\/\/[^\s/:@]*:([^\s/]{12,})@/;

export function secretVariablesOf(environment: NodeJS.ProcessEnv): Variable[] {
  return Object.entries(environment).flatMap(([name, value = '']): Variable[] => {
    if (SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET && !isPath(value)) return [[name, value]];
    const password = URL_PASSWORD.exec(value)?.[1];
    return password ? [[name, password]] : [];
  });
}

/** One key in 64 that is written in base64 starts with a slash, too. */
function isPath(value: string): boolean {
  return value.startsWith('/') && (!/^(?=.*\d)(?=.*[A-Z])[A-Za-z0-9+/=]{32,}$/.test(value) || existsSync(value));
}

/** One variable's value, in all the ways that a program is likely to print it. */
export class KnownValue {
  readonly #forms: string[];
  /** Of these, a start or an end that a cut has left counts too. */
  readonly #tokens: string[];
  readonly #cluesInJson: string[];

  constructor(readonly variable: Variable) {
    const [, value] = variable;
    const lines = value.split('\n').map((line) => line.trim());
    this.#tokens = lines.filter((line) => IS_RANDOM.test(line));
    const trimmed = value.trim().length >= SHORTEST_SECRET ? [value.trim()] : [];
    this.#forms = [...new Set([value, ...trimmed, ...encodingsOf(value)])];
    const ends = this.#tokens.flatMap((token) => [token.slice(0, TELLING), token.slice(-TELLING)]);
    this.#cluesInJson = [...new Set([...this.#forms.map(inJson), ...ends])];
  }

  mayBeIn(json: string): boolean {
    return this.#cluesInJson.some((clue) => json.includes(clue));
  }

  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    for (const form of this.#forms)
      for (const start of placesOf(form, text)) spans.push({ start, end: start + form.length });
    for (const token of this.#tokens) {
      for (const start of placesOf(token.slice(0, TELLING), text)) {
        let length = TELLING;
        while (length < token.length && text[start + length] === token[length]) length++;
        spans.push({ start, end: start + length });
      }
      for (const place of placesOf(token.slice(-TELLING), text)) {
        const end = place + TELLING;
        let length = TELLING;
        while (length < token.length && text[end - length - 1] === token.at(-length - 1)) length++;
        spans.push({ start: end - length, end });
      }
    }
    return spans;
  }
}

function placesOf(part: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + part.length)) places.push(at);
  return places;
}

function inJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

function encodingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const inUrl = encodeURIComponent(bytes.toString());
  const inForm = new URLSearchParams({ v: value }).toString().slice('v='.length);
  const base64 = [0, 1, 2].map((offset) => base64Within(bytes, offset));
  return [
    inJson(value),
    inJson(inJson(value)),
    inJson(value).replaceAll('/', '\\/'),
    inUrl,
    inUrl.replace(/%../g, (code) => code.toLowerCase()),
    inUrl.replaceAll('%2F', '/'),
    inForm,
    bytes.toString('hex'),
    bytes.toString('base64'),
    ...base64,
    ...base64.map((text) => text.replaceAll('+', '-').replaceAll('/', '_')),
  ];
}

/** The characters that depend on these bytes alone, when `offset` others stand before them in a group of three. */
function base64Within(bytes: Buffer, offset: number): string {
  const whole = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
  return whole.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
}
