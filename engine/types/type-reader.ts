import type { Registry } from '../actions/registry.js';
import { isMap, type Json, type JsonMap, own } from '../data/json.js';
import type { Problems, Span } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import type { TypeUses } from '../playbook/playbook.js';
import { builtInFolder } from '../playbook/playbook-folder.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, spanInside, toJson } from '../source/located.js';
import { noted, notesOf, type SchemaNotes } from './schema-notes.js';
import {
  eitherOf,
  extended,
  fieldsOf,
  JSON_TYPES,
  KEYWORDS,
  listIn,
  orNull,
  outlineOf,
  TYPES_MEANT,
  withPlaceholders,
} from './schema-parts.js';
import { BadShortForm, parseShortForm, type ShortForm } from './short-form.js';
import type { TypeFiles } from './type-files.js';

/** Where the types that a playbook does not write itself come from. */
export interface TypeSources {
  readonly files: TypeFiles;
  readonly registry: Registry;
}

/** A map with one of these keys is a JSON Schema. Any other lists fields. */
const SCHEMA_SIGNS = ['type', 'enum', 'const', 'properties', 'anyOf', 'oneOf', 'allOf'];
const INPUT_KEYWORDS = [...KEYWORDS, 'positional', 'from_file'];
const SUBSCHEMAS = ['items', 'additionalProperties', 'contains', 'not', 'anyOf', 'oneOf', 'allOf'];

export const isRequired = (node: Located): boolean =>
  [node, child(node, 'type')].some((text) => typeof text?.value === 'string' && /!\s*$/.test(text.value));

const authorOf = ({ span }: Located): SchemaNotes => ({ author: builtInFolder.holds(span.file) ? 'built-in' : 'user' });

/** Turns the types that one playbook writes into plain JSON Schema. A type with a mistake takes any value. */
export class TypeReader {
  readonly #known = new Map<Located, JsonMap>();
  readonly #inside: Located[] = [];

  constructor(
    private readonly ownTypes: Located | undefined,
    private readonly sources: TypeSources,
    private readonly uses: TypeUses,
    private readonly problems: Problems,
    /** People write policy, so there a map of fields takes no other key, and null needs a `?`. */
    private readonly isExact = false,
  ) {}

  /** A short form, a map of fields or a JSON Schema. */
  read(node: Located): JsonMap {
    if (typeof node.value === 'string') return this.#shortForm(node, node.value);
    if (!(node.value instanceof Map)) {
      const words = itemsOf(node).flatMap(({ value }) => (typeof value === 'object' ? [] : String(value)));
      const hint =
        words.length > 1
          ? `For a choice, write ${words.join(' | ')}.`
          : `Write a type, such as ${words.length > 0 ? `list<${words[0]}>` : 'string, list<string> or a map of fields'}.`;
      return this.#refuse(node.value === null ? keySpanOf(node) : node.span, 'This is not a type.', hint);
    }
    const isSchema = SCHEMA_SIGNS.some((key) => child(node, key));
    return isSchema ? this.#schema(node, 'a type') : this.#fields(node);
  }

  /** An input's map is always a JSON Schema. */
  readInput(node: Located): JsonMap {
    return typeof node.value === 'string' ? this.read(node) : this.#schema(node, 'an input');
  }

  #fields(node: Located): JsonMap {
    const fields = [...entriesOf(node)];
    const required = fields.flatMap(([name, field]) => (isRequired(field) ? name : []));
    const properties = fields.map(([name, field]) => {
      const schema = { ...this.read(field), ...(field.comment && { description: field.comment }) };
      return [name, this.isExact || isRequired(field) ? schema : orNull(schema)];
    });
    const schema = {
      type: 'object',
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
      ...(this.isExact && { additionalProperties: false }),
    };
    return noted(schema, authorOf(node));
  }

  /** Within a JSON Schema a map is one too, and text is a short form. */
  #schema(node: Located, subject: 'a type' | 'an input', checksKeys = true): JsonMap {
    const inner = (part: Located, checks: boolean): Json => {
      if (Array.isArray(part.value)) return itemsOf(part).map((item) => inner(item, false));
      if (part.value instanceof Map) return this.#schema(part, subject, checksKeys && checks);
      return typeof part.value === 'string' ? this.read(part) : toJson(part);
    };
    const schema: JsonMap = {};
    for (const [keyword, part] of entriesOf(node)) {
      if (checksKeys) this.#checkKeyword(keyword, part, subject);
      if (keyword === 'properties' && part.value instanceof Map) {
        const fields = [...entriesOf(part)];
        schema.properties = Object.fromEntries(fields.map(([name, field]) => [name, inner(field, true)]));
      } else if (keyword === 'placeholders') {
        Object.assign(schema, withPlaceholders(listIn(toJson(part))));
      } else if (keyword !== 'type') {
        schema[keyword] = SUBSCHEMAS.includes(keyword) ? inner(part, keyword === 'items') : toJson(part);
      }
    }
    const required = [...entriesOf(child(node, 'properties'))].flatMap(([name, field]) =>
      isRequired(field) ? name : [],
    );
    if (required.length > 0) schema.required = [...listIn(schema.required).filter((key) => key !== true), ...required];
    const whole = extended(this.#typeKeyword(child(node, 'type')), schema);
    return subject === 'a type' ? noted(whole, authorOf(node)) : whole;
  }

  /** JSON Schema passes over a keyword that it does not know, so `defualt` would go unnoticed. */
  #checkKeyword(keyword: string, part: Located, subject: string): void {
    const known = subject === 'an input' ? INPUT_KEYWORDS : KEYWORDS;
    if (known.includes(keyword)) return;
    const hint =
      subject === 'an input' || closest(keyword, known)
        ? suggest(keyword, known)
        : 'A map with "type", "enum" or "properties" is a JSON Schema, so its fields go under "properties".';
    this.problems.error(keySpanOf(part), 'unknown-key', `Unknown key "${keyword}" in ${subject}.`, hint);
  }

  #typeKeyword(node: Located | undefined): JsonMap {
    if (!node) return {};
    if (node.value instanceof Map) return this.read(node);
    if (typeof node.value === 'string') return JSON_TYPES.includes(node.value) ? { type: node.value } : this.read(node);
    if (!Array.isArray(node.value)) return this.#noType(String(node.value), node.span, JSON_TYPES);
    // In `type: [string, null]`, YAML reads the name of the type as the value null.
    const odd = itemsOf(node).filter(({ value }) => !JSON_TYPES.includes(String(value)));
    for (const { value, span } of odd) {
      if (/^[A-Z]/.test(String(value)))
        this.#refuse(
          span,
          'Only the types of JSON can be listed.',
          `Write list<${value}>, or ${value}? to allow null.`,
        );
      else this.#noType(String(value), span, JSON_TYPES);
    }
    return odd.length > 0 ? {} : { type: itemsOf(node).map(({ value }) => String(value)) };
  }

  #shortForm(node: Located, text: string): JsonMap {
    const spanOf = ({ start, end }: Pick<ShortForm, 'start' | 'end'>): Span => spanInside(node.span, text, start, end);
    const author = authorOf(node);
    const convert = (form: ShortForm): JsonMap => {
      switch (form.kind) {
        case 'word':
          if (form.word === 'any') return noted({}, author);
          return JSON_TYPES.includes(form.word) ? { type: form.word } : this.#named(form.word, spanOf(form));
        case 'value':
          return noted({ enum: [form.value] }, author);
        case 'list':
          return noted({ type: 'array', items: convert(form.of) }, author);
        case 'map':
          return noted({ type: 'object', additionalProperties: convert(form.of) }, author);
        case 'nullable':
          return orNull(convert(form.of));
        case 'either':
          return noted(this.#either(form.options, convert, spanOf), author);
        case 'item':
          return this.#partOf(convert(form.of), null, spanOf(form));
        case 'field':
          return this.#partOf(convert(form.of), form.name, spanOf(form));
        case 'result':
          return this.#resultOf(form.name, spanOf(form), author);
        case 'outputs':
          this.uses.playbooks.push({ name: form.name, span: spanOf(form) });
          return noted({ type: 'object' }, { ...author, borrowing: { playbook: form.name, path: [] } });
      }
    };
    try {
      return convert(parseShortForm(text));
    } catch (error) {
      if (!(error instanceof BadShortForm)) throw error;
      return this.#refuse(spanOf(error.place), error.message, error.hint);
    }
  }

  /** Among several, a word that is no type and has no capital stands for itself. */
  #either(
    forms: readonly ShortForm[],
    convert: (form: ShortForm) => JsonMap,
    spanOf: (form: ShortForm) => Span,
  ): JsonMap {
    const wordOf = (form: ShortForm): string => (form.kind === 'word' ? form.word : '');
    const isChoice = (form: ShortForm): boolean =>
      form.kind === 'value' || (/^[^A-Z]/.test(wordOf(form)) && !JSON_TYPES.includes(wordOf(form)));
    const choices = forms.filter(isChoice);
    const types = forms.filter((form) => !isChoice(form) && wordOf(form) !== 'null');
    const slip = choices.find((form) => own(TYPES_MEANT, wordOf(form)) ?? closest(wordOf(form), JSON_TYPES));
    if (slip && types.length > 0) return this.#noType(wordOf(slip), spanOf(slip), JSON_TYPES);
    const values = choices.map((form) => (form.kind === 'value' ? form.value : wordOf(form)));
    const options = [...(values.length > 0 ? [{ enum: values }] : []), ...types.map(convert)];
    const about = `Give ${[...values, ...types.map((form) => spanOf(form)).map(({ text, start, end }) => text.slice(start, end))].join(' or ')}.`;
    const either = options.length > 1 ? eitherOf(options) : (options[0] ?? {});
    const described = either.anyOf ? { description: about, ...either } : either;
    return forms.some((form) => wordOf(form) === 'null') ? orNull(described) : described;
  }

  #named(name: string, span: Span): JsonMap {
    const { files } = this.sources;
    // A shared type means the same in every playbook.
    const ownTypes = [...this.uses.files].some((file) => file.span.file === span.file) ? undefined : this.ownTypes;
    const definition =
      child(ownTypes, name) ??
      (/^[A-Z]/.test(name) ? files.find(name, span.file, (file) => this.uses.files.add(file)) : undefined);
    if (!definition)
      return this.#noType(name, span, [...entriesOf(ownTypes).keys(), ...JSON_TYPES, 'any', ...files.names(span.file)]);
    this.uses.named.push({ name, span, definition });
    if (!this.#inside.includes(definition)) return this.readNamed(definition);
    this.problems.error(span, 'circular-type', `The type "${name}" uses itself.`, 'Write any or map<any> here.');
    return {};
  }

  readNamed(definition: Located): JsonMap {
    const known = this.#known.get(definition);
    if (known) return known;
    this.#inside.push(definition);
    const schema = this.read(definition);
    this.#inside.pop();
    this.#known.set(definition, schema);
    return schema;
  }

  #resultOf(name: string, span: Span, author: SchemaNotes): JsonMap {
    const { actions } = this.sources.registry;
    if (!actions.has(name)) this.problems.unknown(span, 'action', name, actions.keys());
    return outlineOf(actions.get(name)?.output, author);
  }

  /** A field of a map, or with null the item of a list. */
  #partOf(whole: JsonMap, field: string | null, span: Span): JsonMap {
    const { borrowing, author } = notesOf(whole);
    const part = field === null ? whole.items : own(fieldsOf(whole), field);
    if (isMap(part)) return part;
    if (borrowing) return noted({}, { author, borrowing: { ...borrowing, path: [...borrowing.path, field] } });
    if (Object.keys(whole).length === 0) return {};
    if (field === null) return this.#refuse(span, 'This is not a list with typed items.', 'Give item<> a list<>.');
    this.problems.unknown(span, 'field', field, Object.keys(fieldsOf(whole)));
    return {};
  }

  #noType(name: string, span: Span, known: readonly string[]): JsonMap {
    return this.#refuse(span, `There is no type "${name}".`, suggest(own(TYPES_MEANT, name) ?? name, known));
  }

  #refuse(span: Span, message: string, hint: string): JsonMap {
    this.problems.error(span, 'wrong-value', message, hint);
    return {};
  }
}
