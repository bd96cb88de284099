import { compileFunction } from 'node:vm';
import { Ajv, type Options, type ValidateFunction } from 'ajv';
import equal from 'ajv/dist/runtime/equal.js';
import ucs2length from 'ajv/dist/runtime/ucs2length.js';
import type { JSONSchema } from 'json-schema-to-ts';
import { digestOf } from '../data/digest.js';
import { schemaPattern } from '../patterns/bounded-search.js';
import { readPrebuilt } from '../prebuilt.js';

export const AJV_OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  useDefaults: true,
  strict: false,
  // Checking schemas against the meta-schema would double the start-up time.
  validateSchema: false,
  validateFormats: false,
  meta: false,
  addUsedSchema: false,
  code: { optimize: false },
};

/** All that ajv's standalone code requires. */
const AJV_RUNTIME: Record<string, unknown> = {
  'ajv/dist/runtime/equal': equal,
  'ajv/dist/runtime/ucs2length': ucs2length,
};

let ajv: Ajv | undefined;
const byIdentity = new WeakMap<object, ValidateFunction>();
/** A playbook that is loaded again has new objects for the same schemas. The build compiles all of these ahead. */
export const compiledSchemas = new Map<string, ValidateFunction>();

/** Throws when the schema itself is at fault. */
export function compileSchema(schema: Exclude<JSONSchema, boolean>): ValidateFunction {
  const known = byIdentity.get(schema);
  if (known) return known;
  const digest = digestOf(JSON.stringify(schema));
  const validator = compiledSchemas.get(digest) ?? loadPrebuilt(digest) ?? compileNow(schema);
  byIdentity.set(schema, validator);
  compiledSchemas.set(digest, validator);
  return validator;
}

function loadPrebuilt(digest: string): ValidateFunction | undefined {
  const code = readPrebuilt(digest, 'cjs');
  if (code === undefined) return undefined;
  const module: { exports?: ValidateFunction } = {};
  compileFunction(code, ['module', 'require'])(module, (name: string) => AJV_RUNTIME[name]);
  return module.exports;
}

function compileNow(schema: Exclude<JSONSchema, boolean>): ValidateFunction {
  ajv ??= new Ajv({ ...AJV_OPTIONS, code: { ...AJV_OPTIONS.code, regExp: schemaPattern } });
  return ajv.compile(schema);
}
