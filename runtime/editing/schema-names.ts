// The keys and values that a JSON Schema allows, so that the editor knows whatever the language does.
import { isMap, type Json, type JsonMap, own } from '../../engine/data/json.js';
import { valueAt } from '../../engine/data/json-path.js';
import { propertiesOf, requiredOf, typesOf } from '../editor/subschemas.js';
import type { Name } from './name.js';

export class SchemaPlace {
  /** Every schema that may apply here. */
  readonly schemas: readonly JsonMap[];

  /** `shape` is the path so far, with `*` for each step that the author chose and the schema does not name. */
  constructor(
    private readonly root: Json | undefined,
    here: readonly (Json | undefined)[] = [root],
    readonly shape: readonly string[] = [],
  ) {
    const found = new Set(here.filter(isMap));
    for (const { $ref, then, else: otherwise, anyOf, oneOf, allOf } of found) {
      const referred = typeof $ref === 'string' ? valueAt(root, ...$ref.split('/').slice(1)) : undefined;
      for (const other of [referred, then, otherwise, anyOf, oneOf, allOf].flat()) if (isMap(other)) found.add(other);
    }
    this.schemas = [...found];
  }

  at(path: readonly string[]): SchemaPlace {
    return path.reduce((place: SchemaPlace, key) => place.#step(key), this);
  }

  #step(key: string): SchemaPlace {
    const named = this.schemas.flatMap(({ properties }) => (isMap(properties) && own(properties, key)) || []);
    if (named.length > 0) return new SchemaPlace(this.root, named, [...this.shape, key]);
    const others = this.schemas.map(
      ({ items, additionalProperties }) => (/^\d+$/.test(key) && items) || additionalProperties,
    );
    return new SchemaPlace(this.root, others, [...this.shape, '*']);
  }

  get description(): string | undefined {
    return this.schemas.map(({ description }) => description).find((text) => typeof text === 'string');
  }

  keys(): Name[] {
    const required = this.schemas.flatMap(requiredOf);
    return [...new Set(this.schemas.flatMap((schema) => Object.keys(propertiesOf(schema))))].map((name) => {
      const place = this.#step(name);
      const usual = place.schemas.find((schema) => schema.default !== undefined)?.default;
      const facts = [
        [...new Set(place.schemas.flatMap(typesOf))].join(' or '),
        required.includes(name) && 'required',
        usual !== undefined && `${JSON.stringify(usual)} unless given`,
      ];
      return {
        name,
        kind: 'key',
        detail: facts.filter(Boolean).join(', ') || undefined,
        description: place.description,
      };
    });
  }

  values(): Name[] {
    const choices = this.schemas.flatMap((schema) => [
      ...[schema.enum ?? schema.const ?? []].flat(),
      ...(typesOf(schema).includes('boolean') ? [true, false] : []),
    ]);
    const refused = this.schemas.map((schema) => valueAt(schema, 'not', 'const'));
    return choices
      .filter((choice) => !refused.includes(choice))
      .map((choice) => ({ name: String(choice), kind: 'value' }));
  }
}
