import type { Json } from '../data/json.js';

interface Place {
  readonly start: number;
  readonly end: number;
}

/** A type written as text, such as `list<Diagnostic>?` or `own | all | none`. */
export type ShortForm = Place &
  (
    | { readonly kind: 'word'; readonly word: string }
    | { readonly kind: 'value'; readonly value: Json }
    | { readonly kind: 'list' | 'map' | 'item' | 'nullable'; readonly of: ShortForm }
    | { readonly kind: 'result' | 'outputs'; readonly name: string }
    | { readonly kind: 'field'; readonly of: ShortForm; readonly name: string }
    | { readonly kind: 'either'; readonly options: readonly ShortForm[] }
  );

export const GENERICS = ['list', 'map', 'item', 'result', 'outputs'] as const;

export class BadShortForm extends Error {
  constructor(
    message: string,
    readonly hint: string,
    readonly place: Place,
  ) {
    super(message);
  }
}

const EXAMPLES = 'Types look like string, Diagnostic?, list<string>, map<number> and own | all | none.';

/** Throws `BadShortForm`. */
export function parseShortForm(text: string): ShortForm {
  let at = 0;
  const take = (pattern: RegExp): (Place & { readonly text: string }) | undefined => {
    const start = at + text.slice(at).search(/\S|$/);
    const [found] = pattern.exec(text.slice(start)) ?? [];
    if (found === undefined) return undefined;
    at = start + found.length;
    return { text: found, start, end: at };
  };
  const refuse = (wanted: string): never => {
    const hint = text.includes('[') ? `A list is written list<${/\w+/.exec(text)?.[0] ?? 'string'}>.` : EXAMPLES;
    const start = Math.max(0, Math.min(at, text.length - 1));
    throw new BadShortForm(`Expected ${wanted} in the type "${text}".`, hint, { start, end: text.length });
  };

  const simple = (): ShortForm => {
    const literal = take(/^('[^']*'|(true|false|-?\d+(\.\d+)?)(?![\w-]))/);
    if (literal) {
      const value: Json = literal.text.startsWith("'") ? literal.text.slice(1, -1) : JSON.parse(literal.text);
      return { kind: 'value', value, start: literal.start, end: at };
    }
    const { text: word, start, end } = take(/^\w[\w-]*/) ?? refuse('a name');
    if (!take(/^</)) return { kind: 'word', word, start, end };
    const kind = GENERICS.find((generic) => generic === word);
    if (!kind) throw new BadShortForm(`There is no ${word}<>.`, `Choose from: ${GENERICS.join(', ')}.`, { start, end });
    if (kind === 'result' || kind === 'outputs') {
      const name = take(/^[^\s<>]+/) ?? refuse('a name');
      return take(/^>/) ? { kind, name: name.text, start: name.start, end: name.end } : refuse('">"');
    }
    const of = either();
    return take(/^>/) ? { kind, of, start, end: at } : refuse('">"');
  };
  const suffixed = (): ShortForm => {
    let form = simple();
    while (take(/^\./)) {
      const { text: name, start, end } = take(/^\w[\w-]*/) ?? refuse("a field's name");
      form = { kind: 'field', of: form, name, start, end };
    }
    return form;
  };
  const either = (): ShortForm => {
    const first = suffixed();
    const options = [first];
    while (take(/^\|/)) options.push(suffixed());
    const form: ShortForm = options.length > 1 ? { kind: 'either', options, start: first.start, end: at } : first;
    return take(/^\?/) ? { kind: 'nullable', of: form, start: first.start, end: at } : form;
  };

  const form = either();
  // What `!` means is up to the input or the field that has this type.
  return take(/^!?\s*$/) ? form : refuse('the end');
}
