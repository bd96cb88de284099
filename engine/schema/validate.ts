import type { ErrorObject } from 'ajv';
import type { JSONSchema } from 'json-schema-to-ts';
import { preview } from '../data/cut-text.js';
import { deepCopy, isMap, typeName } from '../data/json.js';
import { FixbookError } from '../errors/fixbook-error.js';
import type { Problems } from '../errors/problem.js';
import { closest, suggest } from '../errors/suggest.js';
import { keySpanOf, type Located, locate, toJson } from '../source/located.js';
import { compileSchema } from './compile-schema.js';

export interface Violation {
  readonly path: readonly string[];
  /** The key itself is at fault, or lacks something, rather than its value. */
  readonly atKey: boolean;
  readonly code: string;
  readonly message: string;
  readonly hint: string;
  /** For an unknown key, the known one that it is a slip away from. */
  readonly meant?: string;
}

/** Validates `data`, and fills its defaults in place. */
export function violationsOf(schema: JSONSchema, data: unknown, subject = 'the value'): Violation[] {
  const validator = compileSchema(typeof schema === 'boolean' ? (schema ? {} : { not: {} }) : schema);
  if (validator(data)) return [];
  const errors = (validator.errors ?? []).filter(
    ({ keyword, schemaPath }) => keyword !== 'if' && keyword !== 'propertyNames' && !/\/(any|one)Of\//.test(schemaPath),
  );
  return errors.map((error) => explain(error, subject));
}

export function takesNull(schema: unknown): boolean {
  return !isMap(schema) || [schema.type ?? (schema.enum ? [] : 'null')].flat().includes('null');
}

/** A copy of `data` with its defaults, or an error that lists what is wrong with it. */
export function validated<Data>(schema: JSONSchema, data: Data, code: string, subject: string): Data {
  return validatedInPlace(schema, deepCopy(data), code, subject);
}

export function validatedInPlace<Data>(schema: JSONSchema, data: Data, code: string, subject: string): Data {
  const violations = violationsOf(schema, data);
  if (violations.length === 0) return data;
  const shown = violations.slice(0, 5).map(({ message }) => message);
  throw new FixbookError(code, `${subject}: ${shown.join(' ')}`, { hint: violations[0]?.hint });
}

/** Validates a user's file, reports each violation at its place, and returns the data with its defaults. */
export function validateLocated(schema: JSONSchema, root: Located, problems: Problems, subject: string): unknown {
  const data = toJson(root);
  reportViolations(violationsOf(schema, data, subject), root, problems);
  return data;
}

export function reportViolations(violations: readonly Violation[], root: Located, problems: Problems): void {
  for (const { path, atKey, code, message, hint } of violations) {
    const node = locate(root, path);
    const isCollection = typeof node.value === 'object';
    problems.error(atKey || isCollection ? keySpanOf(node) : node.span, code, message, hint);
  }
}

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
};

function explain(error: ErrorObject, subject: string): Violation {
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const name = path.length > 0 ? `"${path.slice(-3).join('.')}"` : subject;
  const schema = error.parentSchema ?? {};
  const properties = isMap(schema.properties) ? schema.properties : {};
  const about = typeof schema.description === 'string' ? schema.description : 'Correct the value.';
  const params: Record<string, unknown> = error.params;
  const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
  const fault = (code: string, message: string, hint: string, key?: string): Violation => ({
    path: key === undefined ? path : [...path, key],
    atKey: key !== undefined,
    code,
    message: sentence(message),
    hint,
  });

  if (error.propertyName !== undefined) {
    return fault('bad-name', `"${error.propertyName}" cannot be used as a name here`, about, error.propertyName);
  }
  switch (error.keyword) {
    case 'additionalProperties': {
      const key = String(params.additionalProperty);
      const place = path.length > 0 ? ` in ${name}` : '';
      const known = Object.keys(properties);
      // In { say: Hello, world } the comma ends the value, and the rest becomes a key with no value.
      const isCutByComma = isMap(error.data) && error.data[key] === null && !closest(key, known);
      const hint = isCutByComma
        ? 'If this is part of a value with a comma, put that value in quotes.'
        : suggest(key, known);
      return { ...fault('unknown-key', `unknown key "${key}"${place}`, hint, key), meant: closest(key, known) };
    }
    case 'required': {
      const key = String(params.missingProperty);
      const missing = properties[key];
      const purpose = isMap(missing) && missing.description ? `: ${missing.description}` : '.';
      return fault(
        'missing-key',
        path.length > 0 ? `${name} lacks "${key}"` : `"${key}" is missing`,
        `Add it${purpose}`,
      );
    }
    case 'type': {
      const expected = [params.type].flat().map((type) => TYPE_WORDS[String(type)] ?? type);
      const isQuoted =
        typeof error.data === 'string' &&
        /^-?\d+(\.\d+)?$/.test(error.data) &&
        /number|integer/.test(String(params.type));
      const found = typeof error.data === 'object' ? typeName(error.data) : preview(error.data);
      return fault(
        'wrong-type',
        `${name} must be ${expected.join(' or ')}, not ${found}`,
        isQuoted ? 'Leave out the quotes.' : about,
      );
    }
    case 'enum': {
      const allowed = (params.allowedValues as unknown[]).map(String);
      return fault('wrong-value', `${name} cannot be ${preview(error.data)}`, suggest(String(error.data), allowed));
    }
    case 'const':
      return fault('wrong-value', `${name} must be ${preview(params.allowedValue)}, not ${preview(error.data)}`, about);
    case 'pattern':
    case 'not':
    case 'anyOf':
    case 'oneOf':
      return fault('wrong-value', `${name} cannot be ${preview(error.data)}`, about);
    default:
      return fault('wrong-value', `${name} ${error.message}`, about);
  }
}
