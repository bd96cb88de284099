import { isMap, type Json } from './json.js';

const SECRET_NAME = /TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIAL|(?:API|ACCESS|PRIVATE|AUTH)_?KEY|_KEY$/i;
/** Shorter values ("true", "1") occur in ordinary text. */
const SHORTEST_SECRET = 8;
const KNOWN_SHAPES = new RegExp(
  [
    /\bgh[pousr]_[A-Za-z0-9]{30,}/,
    /\bgithub_pat_\w{30,}/,
    /\bsk-(?:ant-|proj-)[\w-]{20,}/,
    /\bsk-[A-Za-z0-9]{32,}/,
    /\bxox[abprs]-[\w-]{20,}/,
    /\bnpm_[A-Za-z0-9]{30,}/,
    /-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]{40,8000}-----END [A-Z ]*PRIVATE KEY-----/,
    /\bAKIA[A-Z0-9]{16}\b/,
  ]
    .map((shape) => shape.source)
    .join('|'),
  'g',
);
/** Apart from the others, since a pattern that starts by looking behind is tried at every character. */
const URL_PASSWORD = /(:\/\/[\w.%+-]{0,64}:)[\w.%+~!*=-]{1,256}(?=@)/g;
/** In JSON a line end is written `\n`, which is no word's boundary and makes a key longer. */
const SHAPES_IN_JSON = new RegExp(`${KNOWN_SHAPES.source.replaceAll('\\b', '')}|-----BEGIN `);
const LOST = '⟦redacted⟧';

/** Keeps tokens and keys out of what is stored or sent: journals, issues, search queries. */
export class Secrets {
  readonly #variables: [name: string, value: string][];

  constructor(environment: NodeJS.ProcessEnv = process.env) {
    this.#variables = Object.entries(environment)
      .flatMap(([name, value = '']): [string, string][] =>
        SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET && !value.startsWith('/') ? [[name, value]] : [],
      )
      .sort(([, one], [, other]) => other.length - one.length);
  }

  hide(text: string): string {
    if (text.length < SHORTEST_SECRET) return text;
    let hidden = text;
    for (const [name, value] of this.#variables) hidden = hidden.replaceAll(value, () => `⟦redacted $${name}⟧`);
    return hidden.replace(KNOWN_SHAPES, LOST).replace(URL_PASSWORD, `$1${LOST}`);
  }

  hideIn(value: Json): Json {
    if (typeof value === 'string') return this.hide(value);
    if (Array.isArray(value)) return value.map((item) => this.hideIn(item));
    return isMap(value)
      ? Object.fromEntries(Object.entries(value).map(([key, part]) => [this.hide(key), this.hideIn(part)]))
      : value;
  }

  /** The name of a secret variable whose value the text holds. */
  variableIn(text: string): string | undefined {
    return this.#variables.find(([, value]) => text.includes(value))?.[0];
  }

  /** False when `hide` would change none of the texts in this JSON, which one look at all of it tells sooner. */
  mayBeIn(json: string): boolean {
    return (
      this.#variables.some(([, value]) => json.includes(JSON.stringify(value).slice(1, -1))) ||
      SHAPES_IN_JSON.test(json) ||
      json.search(URL_PASSWORD) !== -1
    );
  }

  /** Puts back the values that the environment still has, so that a resumed run sees what the first one saw. */
  reveal(text: string): string {
    if (!text.includes('⟦')) return text;
    let revealed = text;
    for (const [name, value] of this.#variables) revealed = revealed.replaceAll(`⟦redacted $${name}⟧`, () => value);
    return revealed;
  }
}

/** Whether text from a journal has a hole where a secret stood. Such text must not replace a user's file. */
export function hasRedaction(text: string): boolean {
  return /⟦redacted(?: \$\w+)?⟧/.test(text);
}
