import { isMap, type Json, type JsonMap, mapValues } from '../data/json.js';
import { type Borrowing, notesOf } from '../types/schema-notes.js';

/**
 * What `check` knows of a value. `any` is unknowable, and `never` not known yet (the items of an empty list). Null is
 * let through everywhere, since a rule may well have tested for it.
 */
export type ValueType =
  | { readonly kind: 'any' | 'never' | 'null' | 'bool' | 'number' | 'time' }
  | TextType
  | { readonly kind: 'list'; readonly item: ValueType }
  | MapType;

export interface TextType {
  readonly kind: 'text';
  /** Every value that it can have. */
  readonly values?: readonly string[];
  /** The values come from a schema, rather than from what the playbook happens to store. */
  readonly declared?: boolean;
  /** As for a map. */
  readonly open?: boolean;
}

export interface MapType {
  readonly kind: 'map';
  readonly fields: Readonly<Record<string, ValueType>>;
  /** The type under any other key. Without it there are no other keys. */
  readonly rest?: ValueType;
  /** The keys come from a schema or a section, so even `has()` of another is a misspelling. */
  readonly declared?: boolean;
  /** There may be more than the type names, so to expect more is only a warning, unless it looks like a slip. */
  readonly open?: boolean;
  /** It meets the JSON Schema that a caller gives as this input. */
  readonly schemaInput?: string;
}

export const ANY: ValueType = { kind: 'any' };
export const NEVER: ValueType = { kind: 'never' };
export const NULL: ValueType = { kind: 'null' };
export const BOOL: ValueType = { kind: 'bool' };
export const NUMBER: ValueType = { kind: 'number' };
export const TEXT: ValueType = { kind: 'text' };

export const listOf = (item: ValueType): ValueType => ({ kind: 'list', item });
export const lookupOf = (rest: ValueType): MapType => ({ kind: 'map', fields: {}, rest });
export const declaredMap = (fields: MapType['fields']): MapType => ({ kind: 'map', fields, declared: true });
export const FAILURE = declaredMap({ code: TEXT, message: TEXT, hint: TEXT });

export function isKnown({ kind }: ValueType): boolean {
  return kind !== 'any' && kind !== 'never' && kind !== 'null';
}

export function wordsFor({ kind }: Pick<ValueType, 'kind'>): string {
  return kind === 'text' ? 'text' : kind === 'bool' ? 'true or false' : `a ${kind}`;
}

export function itemTypeOf(type: ValueType): ValueType {
  if (type.kind === 'list') return type.item;
  return type.kind === 'map' ? TEXT : type.kind === 'any' ? ANY : NEVER;
}

export function valueTypeOf(map: MapType): ValueType {
  return Object.values(map.fields).reduce(union, map.rest ?? NEVER);
}

/** A time is text once it has left its expression. */
export function settled(type: ValueType): ValueType {
  if (type.kind === 'list') return type.item.kind === 'time' ? listOf(TEXT) : type;
  if (type.kind !== 'map') return type.kind === 'time' ? TEXT : type;
  const hasTime = Object.values(type.fields).some(({ kind }) => kind === 'time');
  return hasTime ? { ...type, fields: mapValues(type.fields, settled) } : type;
}

const MOST_VALUES = 30;

export function union(one: ValueType, other: ValueType): ValueType {
  if (one === other || other.kind === 'never') return one;
  if (one.kind === 'never' || one.kind === 'null') return other;
  if (other.kind === 'null') return one;
  if (one.kind === 'list' && other.kind === 'list') return listOf(union(one.item, other.item));
  if (one.kind === 'text' && other.kind === 'text') {
    const values = one.values && other.values && [...new Set([...one.values, ...other.values])];
    return values && values.length <= MOST_VALUES
      ? { kind: 'text', values, declared: one.declared && other.declared, open: one.open || other.open }
      : TEXT;
  }
  if (one.kind !== 'map' || other.kind !== 'map') return one.kind === other.kind ? one : ANY;
  const field = (map: MapType, key: string): ValueType =>
    (Object.hasOwn(map.fields, key) ? map.fields[key] : map.rest) ?? NEVER;
  const fields = mapValues({ ...one.fields, ...other.fields }, (_, key) => union(field(one, key), field(other, key)));
  const rest = one.rest && other.rest ? union(one.rest, other.rest) : (one.rest ?? other.rest);
  const schemaInput = Object.keys(fields).length === 0 ? (one.schemaInput ?? other.schemaInput) : undefined;
  return {
    kind: 'map',
    fields,
    rest,
    declared: one.declared && other.declared,
    open: one.open || other.open,
    schemaInput,
  };
}

/** The type of `merge(one, other)`. */
export function merged(one: ValueType, other: ValueType): ValueType {
  if (one.kind === 'never' || other.kind === 'never') return NEVER;
  const asMap = (type: ValueType): MapType => (type.kind === 'map' ? type : lookupOf(ANY));
  const [first, second] = [asMap(one), asMap(other)];
  const { fields, rest, open } = union(first, second) as MapType;
  return { kind: 'map', fields: { ...fields, ...(first.rest && second.fields) }, rest, open };
}

/** Users can change policy, so only the outline of its default is relied on. */
export function typeOfPolicy(value: Json): ValueType {
  if (Array.isArray(value)) return listOf(value.length > 0 ? value.map(typeOfPolicy).reduce(union) : ANY);
  if (isMap(value))
    return Object.keys(value).length > 0 ? { kind: 'map', fields: mapValues(value, typeOfPolicy) } : lookupOf(ANY);
  return value === null ? ANY : typeof value === 'string' ? TEXT : typeof value === 'number' ? NUMBER : BOOL;
}

export const SCHEMA_KINDS: Readonly<Record<string, ValueType['kind']>> = {
  string: 'text',
  integer: 'number',
  number: 'number',
  boolean: 'bool',
  array: 'list',
  object: 'map',
  null: 'null',
};

/** A reader that remembers each schema's type. `borrow` gives the outputs of other playbooks. */
export function schemaReader(borrow?: (borrowing: Borrowing) => ValueType): (schema: unknown) => ValueType {
  const known = new WeakMap<object, ValueType>();
  const typeOf = (schema: unknown): ValueType => {
    if (!isMap(schema)) return ANY;
    const type = known.get(schema) ?? read(schema);
    known.set(schema, type);
    return type;
  };
  const read = (schema: JsonMap): ValueType => {
    const { author, borrowing } = notesOf(schema);
    const type = readSchema(schema, typeOf);
    const isOpen = author === 'built-in';
    if (borrowing) {
      const lent = borrow?.(borrowing) ?? (type.kind === 'map' ? lookupOf(ANY) : ANY);
      const whole = schema.properties ? merged(lent, type) : lent;
      return isOpen ? opened(whole) : whole;
    }
    return isOpen && (type.kind === 'map' || type.kind === 'text') ? { ...type, open: true } : type;
  };
  return typeOf;
}

export const typeOfSchema = schemaReader();

function opened(type: ValueType): ValueType {
  if (type.kind === 'list') return listOf(opened(type.item));
  if (type.kind !== 'map') return type.kind === 'text' ? { ...type, open: true } : type;
  return type.open
    ? type
    : { ...type, fields: mapValues(type.fields, opened), rest: type.rest && opened(type.rest), open: true };
}

function readSchema(schema: JsonMap, typeOf: (schema: unknown) => ValueType): ValueType {
  const choices = Array.isArray(schema.enum) ? schema.enum.filter((value) => value !== null) : [];
  if (choices.length > 0 && choices.every((value) => typeof value === 'string'))
    return { kind: 'text', values: choices, declared: true };
  const [only, ...others] = [schema.type ?? (schema.properties ? 'object' : [])]
    .flat()
    .filter((type) => type !== 'null');
  const kind = others.length === 0 ? SCHEMA_KINDS[String(only)] : undefined;
  if (kind === 'list') return listOf(typeOf(schema.items));
  if (kind !== 'map') return kind === undefined ? ANY : ({ kind } as ValueType);
  if (!isMap(schema.properties)) return lookupOf(typeOf(schema.additionalProperties));
  const rest = schema.patternProperties
    ? ANY
    : schema.additionalProperties
      ? typeOf(schema.additionalProperties)
      : undefined;
  return { ...declaredMap(mapValues(schema.properties, typeOf)), rest };
}

export function typeOfLiteral(value: null | boolean | number | string): ValueType {
  if (typeof value === 'string') return { kind: 'text', values: [value] };
  return value === null ? NULL : typeof value === 'number' ? NUMBER : BOOL;
}

/** The list that `append` adds for a value of this type. */
export function appended(added: ValueType): ValueType {
  if (added.kind === 'list') return added;
  return listOf(added.kind === 'null' ? NEVER : added);
}
