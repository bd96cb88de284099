import type { Registry } from '../../engine/actions/registry.js';
import { isMap, type JsonMap, mapValues } from '../../engine/data/json.js';
import { INNER_VALUES, mapSubschemas, orNull, plainSchema, propertiesOf, typesOf } from './subschemas.js';

const EXPRESSION = '\\$\\{\\{';

export const argumentsNameOf = (action: string): string => `with.${action}`;

/**
 * Definitions of each action's `with`. Playbooks and overrides share them, so they require nothing and accept null.
 * A record that several actions take, such as a diagnostic, is defined once.
 */
export function argumentDefinitions({ actions }: Registry): JsonMap {
  const definitions: JsonMap = {};
  const recordNames = new Map<string, string>();
  const define = (record: JsonMap): JsonMap => {
    const text = JSON.stringify(record);
    const name = recordNames.get(text) ?? `record.${recordNames.size + 1}`;
    recordNames.set(text, name);
    definitions[name] = record;
    return { $ref: `#/definitions/${name}` };
  };
  const loosen = ({ required: _, ...schema }: JsonMap): JsonMap => {
    const inner = mapSubschemas(schema, INNER_VALUES, loosen);
    if (isMap(inner.items) && inner.items.properties) inner.items = define(inner.items);
    return orNull(orExpression(inner));
  };
  for (const [name, { input, shapedBy = {} }] of actions)
    definitions[argumentsNameOf(name)] = loosen(withTypeNames(plainSchema(input as JsonMap), Object.values(shapedBy)));
  return definitions;
}

/** An input that is a JSON Schema can be given as the name of a type. */
function withTypeNames(schema: JsonMap, inputs: readonly string[]): JsonMap {
  if (inputs.length === 0) return schema;
  const properties = mapValues(propertiesOf(schema), (field, name) =>
    inputs.includes(name) ? { ...field, type: ['object', 'string'] } : field,
  );
  return { ...schema, properties };
}

function orExpression(schema: JsonMap): JsonMap {
  const types = typesOf(schema);
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) {
    const { enum: _enum, const: _const, type: _type, ...rest } = schema;
    return { ...rest, anyOf: [{ enum: choices }, { type: 'string', pattern: EXPRESSION }] };
  }
  if (types.length === 0 || types.includes('string')) {
    return schema.pattern ? { ...schema, pattern: `${schema.pattern}|${EXPRESSION}` } : schema;
  }
  const patternErrorMessage = `Expected ${types.join(' or ')}, or \${{ }}.`;
  return { ...schema, type: [...types, 'string'], pattern: EXPRESSION, patternErrorMessage };
}
