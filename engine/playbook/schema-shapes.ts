// The shapes of which the schemas of people's files are made.
import type { JsonMap } from '../data/json.js';

export const ref = (name: string, description?: string): JsonMap => ({
  $ref: `#/definitions/${name}`,
  ...(description && { description }),
});

export function closed(description: string, properties: JsonMap, required: string[] = []): JsonMap {
  return {
    type: 'object',
    description,
    properties,
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

/** The `format` key of a file that people write. */
export const formatField = (format: number): JsonMap => ({
  const: format,
  description: `This fixbook reads format ${format}. A later format needs a newer fixbook.`,
});

/** Names that expressions read have no dash, since `vars.a-b` is a subtraction. */
export function named(description: string, entry: JsonMap, dashes = false): JsonMap {
  const propertyNames = dashes
    ? { pattern: '^[A-Za-z][\\w-]*$', description: 'Use letters, digits, _ and -, and start with a letter.' }
    : { pattern: '^[A-Za-z]\\w*$', description: 'Use letters, digits and _, and start with a letter.' };
  return { type: 'object', description, propertyNames, additionalProperties: entry };
}

/** `then` for a map, so that a mistake inside it is reported as itself and not as "matches no alternative". */
export function textOr(description: string, map: JsonMap, types = ['string']): JsonMap {
  return { description, type: [...types, 'object'], if: { type: 'object' }, then: map };
}

export const mapOrExpression = (description: string): JsonMap => ({
  type: ['object', 'string'],
  pattern: '^\\$\\{\\{',
  description,
});
