import type { Json } from './json.js';
import { mayHoldShape, type Span, shapesIn } from './secret-shapes.js';
import { KnownValue, SHORTEST_SECRET, secretVariablesOf, type Variable } from './secret-variables.js';

/** Where a secret stands in a text, and the variable that it comes from, if any. */
export interface Finding extends Span {
  readonly variable?: Variable;
}

const MARKER = /⟦redacted(?: \$([^\s⟧]+))?⟧/g;
const LOST = '⟦redacted⟧';

/** What a resumed run knows from its journal. It stays secret although this shell does not have it. */
const learned: KnownValue[] = [];

export function learnSecret(variable: Variable): void {
  if (!learned.some((known) => known.variable[1] === variable[1])) learned.push(new KnownValue(variable));
}

/** Keeps tokens and keys out of what is stored or sent: journals, issues, search queries. */
export class Secrets {
  readonly #own: KnownValue[];

  constructor(environment: NodeJS.ProcessEnv = process.env) {
    this.#own = secretVariablesOf(environment).map((variable) => new KnownValue(variable));
  }

  get #known(): readonly KnownValue[] {
    return learned.length === 0 ? this.#own : [...this.#own, ...learned];
  }

  /** In order. Those that overlap are joined. */
  find(text: string): Finding[] {
    if (text.length < SHORTEST_SECRET) return [];
    const all: Finding[] = [
      ...this.#known.flatMap((known) => known.spansIn(text).map((span) => ({ ...span, variable: known.variable }))),
      ...shapesIn(text),
    ];
    if (all.length === 0) return all;
    // Hiding twice must change nothing, even when a password is "redacted".
    const markers = Array.from(text.matchAll(MARKER), ({ index, 0: { length } }) => ({
      start: index,
      end: index + length,
    }));
    let passed = 0;
    const findings: Finding[] = [];
    for (const next of all.sort((one, other) => one.start - other.start || other.end - one.end)) {
      while ((markers[passed]?.end ?? Number.POSITIVE_INFINITY) <= next.start) passed++;
      const marker = markers[passed];
      if (marker && marker.start < next.start && next.end < marker.end) continue;
      const last = findings.at(-1);
      if (!last || next.start >= last.end) findings.push(next);
      else
        findings[findings.length - 1] = {
          start: last.start,
          end: Math.max(last.end, next.end),
          variable: last.variable ?? next.variable,
        };
    }
    return findings;
  }

  /** The stretches that must stay in one piece for their secrets to be found, in no order. */
  unbreakable(text: string): Span[] {
    return [...this.#known.flatMap((known) => known.spansIn(text)), ...shapesIn(text).map(({ setting }) => setting)];
  }

  /** A marker names a variable only where it stands for exactly that variable's value. */
  hide(text: string, onFound?: (finding: Finding) => void): string {
    let hidden = '';
    let from = 0;
    for (const finding of this.find(text)) {
      const { start, end, variable } = finding;
      hidden +=
        text.slice(from, start) + (variable?.[1] === text.slice(start, end) ? `⟦redacted $${variable[0]}⟧` : LOST);
      from = end;
      onFound?.(finding);
    }
    return hidden + text.slice(from);
  }

  hideIn(value: Json): Json {
    return overText(value, (text) => this.hide(text));
  }

  /** Puts back the values that the environment still has. */
  reveal(text: string): string {
    return fillMarkers(text, (name) => name && this.valueOfVariable(name));
  }

  /** The name of a secret variable whose value the text holds. */
  variableIn(text: string): string | undefined {
    return this.#known.find((known) => known.spansIn(text).length > 0)?.variable[0];
  }

  /** The secret that the environment has under this name. */
  valueOfVariable(name: string): string | undefined {
    return this.#own.find(({ variable }) => variable[0] === name)?.variable[1];
  }

  /** False when `hide` would change none of the texts in this JSON, which one look at all of it tells sooner. */
  mayBeIn(json: string): boolean {
    return this.#known.some((known) => known.mayBeIn(json)) || mayHoldShape(json);
  }
}

let current: Secrets | undefined;

/** For loops over many texts: reading the environment costs more than searching one. */
export function currentSecrets(): Secrets {
  if (!current) queueMicrotask(() => (current = undefined));
  current ??= new Secrets();
  return current;
}

/** Converts all text. Keys count too, since data is grouped by its text. */
export function overText(value: Json, convert: (text: string) => string): Json {
  if (typeof value === 'string') return convert(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => overText(item, convert));
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [convert(key), overText(part, convert)]));
}

/** Replaces each marker that `valueFor` has a value for. It is given the variable's name, where the marker has one. */
export function fillMarkers(text: string, valueFor: (name: string | undefined) => string | undefined): string {
  return text.replace(MARKER, (marker, name: string | undefined) => valueFor(name) ?? marker);
}

/** Whether text from a journal has a hole where a secret stood. Such text must not replace a user's file. */
export function hasRedaction(text: string): boolean {
  return text.search(MARKER) !== -1;
}
