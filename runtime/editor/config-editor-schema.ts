import type { Registry } from '../../engine/actions/registry.js';
import { type JsonMap, mapValues } from '../../engine/data/json.js';
import { configSchemaOf } from '../project/config-schema.js';
import { mapSubschemas, orNull, plainSchema, propertiesOf } from './subschemas.js';

/** The schema of the config's file, in which a section may be empty, and plugins, its own or a layer's, may add sections. */
export function configEditorSchema(registry: Registry): JsonMap {
  const { additionalProperties: _, ...config } = plainSchema(configSchemaOf(registry));
  const properties = mapValues(propertiesOf(config), (section, key) =>
    orNull(key === 'policy' ? mapSubschemas(section, ['additionalProperties'], orNull) : section),
  );
  return {
    ...orNull(config),
    properties,
    if: {
      anyOf: [
        { required: ['plugins'], properties: { plugins: { type: 'array', minItems: 1 } } },
        { required: ['extends'] },
      ],
    },
    else: { properties: mapValues(properties, () => true), additionalProperties: false },
  };
}
