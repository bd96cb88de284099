import { isMap, type Json, type JsonMap, own } from '../../../sdk/index.js';

/** What a bundled schema says about one place in a payload, across its references and alternatives. */
export class Declared {
  readonly #schemas = new Set<JsonMap>();

  constructor(
    private readonly root: JsonMap,
    schemas: readonly (Json | undefined)[] = [root],
  ) {
    for (const schema of schemas) if (isMap(schema)) this.#schemas.add(schema);
    // A set's iterator goes on to what is added meanwhile, and to nothing twice.
    for (const { $ref, allOf, anyOf, oneOf, then, else: otherwise } of this.#schemas) {
      const target = typeof $ref === 'string' ? own(root.definitions as JsonMap, $ref.replace(/^.*\//, '')) : null;
      for (const inner of [target, allOf, anyOf, oneOf, then, otherwise].flat())
        if (isMap(inner)) this.#schemas.add(inner);
    }
  }

  get keys(): string[] {
    return this.#all('properties').flatMap((properties) => Object.keys(properties ?? {}));
  }

  /** Its keys are data, as in a map from currency to amount. */
  get isDictionary(): boolean {
    return [...this.#all('additionalProperties'), ...this.#all('patternProperties')].some(isMap);
  }

  get types(): string[] {
    return [...new Set(this.#all('type').flat().map(String))];
  }

  /** As in `string (uuid)`. */
  get description(): string {
    const [format] = this.#all('format');
    const types = this.types.join(' or ') || 'any value';
    return format ? `${types} (${String(format).replace('iso-', '')})` : types;
  }

  at(step: string | number): Declared {
    if (typeof step === 'number') return new Declared(this.root, this.#all('items'));
    const named = this.#all('properties').flatMap((properties) => own(properties as JsonMap, step) ?? []);
    return new Declared(this.root, named.length > 0 ? named : this.#all('additionalProperties'));
  }

  #all(keyword: string): Json[] {
    return [...this.#schemas].flatMap((schema) => (schema[keyword] == null ? [] : [schema[keyword]]));
  }
}
