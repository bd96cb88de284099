import { own } from '../../../sdk/index.js';
import { keywordsAt, nameOf, type Schema } from './validator/compile.js';

/** Which branches of an `anyOf` or `oneOf` count. */
export type Choose = (branches: string[]) => string[];

/** What a schema says about one place in a payload, across its references and alternatives. */
export class Declared {
  readonly #keywords = new Map<string, unknown[]>();

  constructor(
    private readonly schema: Schema,
    readonly uris: readonly string[] = [schema.schemaUri],
    choose: Choose = (branches) => branches,
  ) {
    const reached = new Set(uris);
    // A set's iterator goes on to what is added meanwhile, and to nothing twice.
    for (const uri of reached)
      for (const node of keywordsAt(schema.ast, uri)) {
        if (node[0].includes('#') && !/#(read|write)Only$/.test(node[0])) continue;
        const [name, value] = [nameOf(node), node[2]];
        this.#keywords.set(name, [...this.#all(name), value]);
        for (const inner of appliedBy(name, value, choose)) reached.add(inner);
      }
  }

  get keys(): string[] {
    return this.#all<object>('properties').flatMap(Object.keys);
  }

  /** Its keys are data, as in a map from currency to amount. */
  get isDictionary(): boolean {
    return this.#others.some((uri) => Array.isArray(this.schema.ast[uri])) || this.#keywords.has('patternProperties');
  }

  get types(): string[] {
    return [...new Set(this.#all<string | string[]>('type').flat())];
  }

  /** As in `string (uuid)`. */
  get description(): string {
    const [format] = this.#all('format');
    const types = this.types.join(' or ') || 'any value';
    return format ? `${types} (${String(format).replace('iso-', '')})` : types;
  }

  /** It is marked as travelling only the other way. */
  get isOneWay(): boolean {
    return this.schema.oneWay !== undefined && this.#all(this.schema.oneWay).flat().includes(true);
  }

  /** A pattern of `patternProperties` foresees this key. */
  matches(key: string): boolean {
    return this.#matching(key).length > 0;
  }

  narrowed(choose: Choose): Declared {
    return new Declared(this.schema, this.uris, choose);
  }

  at(step: string | number, choose?: Choose): Declared {
    return new Declared(this.schema, typeof step === 'number' ? this.#item(step) : this.#field(step), choose);
  }

  #field(key: string): string[] {
    const named = this.#all<Record<string, string>>('properties').flatMap((fields) => own(fields, key) ?? []);
    const foreseen = [...named, ...this.#matching(key)];
    return foreseen.length > 0 ? foreseen : this.#others;
  }

  #matching(key: string): string[] {
    const patterns = this.#all<[RegExp, string][]>('patternProperties').flat();
    return patterns.filter(([pattern]) => pattern.test(key)).map(([, uri]) => uri);
  }

  /** `items` is compiled to one schema, a tuple of them, or the index from which one applies. */
  #item(index: number): string[] {
    const keywords = ['prefixItems', 'items', 'additionalItems'];
    return keywords
      .flatMap((keyword) => this.#all<string | string[] | [number, string]>(keyword))
      .flatMap((items) => {
        if (typeof items === 'string') return items;
        const [from, uri] = items;
        return (typeof from === 'number' ? index >= from && uri : (items[index] as string)) || [];
      });
  }

  get #others(): string[] {
    return this.#all<[unknown, string]>('additionalProperties').map(([, uri]) => uri);
  }

  #all<Value>(keyword: string): Value[] {
    return (this.#keywords.get(keyword) ?? []) as Value[];
  }
}

/** The schemas that a keyword applies to the same value. */
function appliedBy(keyword: string, value: unknown, choose: Choose): string[] {
  if (keyword === 'ref' || keyword === 'allOf') return [value as string | string[]].flat();
  if (keyword === 'anyOf' || keyword === 'oneOf') return choose(value as string[]);
  if (keyword === 'then' || keyword === 'else') return (value as string[]).slice(1);
  if (keyword === 'dynamicRef') return [value].flat().slice(-1) as string[];
  if (keyword !== 'dependentSchemas' && keyword !== 'dependencies') return [];
  return (value as [string, unknown][]).map(([, inner]) => inner).filter((inner) => typeof inner === 'string');
}
