import { inputOf } from '../actions/fields.js';
import { isMap, type JsonMap, mapValues } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { suggest } from '../errors/suggest.js';
import { refuseExpressions } from '../expressions/value.js';
import { validated, violationsOf } from '../schema/validate.js';
import { child, entriesOf, itemsOf, keySpanOf, type Located, toJson } from '../source/located.js';
import type { Input, Playbook } from './playbook.js';

const TYPES = ['string', 'integer', 'number', 'boolean', 'array', 'object', 'null'];
const TYPES_MEANT: Record<string, string> = {
  text: 'string',
  list: 'array',
  map: 'object',
  int: 'integer',
  bool: 'boolean',
};
const KEYWORDS = [
  ...['type', 'description', 'default', 'enum', 'const', 'required', 'positional', 'from_file', 'title', 'examples'],
  ...['pattern', 'format', 'minLength', 'maxLength', 'minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
  ...['multipleOf', 'items', 'minItems', 'maxItems', 'uniqueItems', 'contains', 'properties', 'additionalProperties'],
  ...['patternProperties', 'propertyNames', 'minProperties', 'maxProperties', 'dependencies'],
  ...['anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else', '$comment'],
];

export function buildInputs(node: Located | undefined, problems: Problems): Map<string, Input> {
  return new Map([...entriesOf(node)].map(([name, input]) => [name, buildInput(name, input, problems)]));
}

function buildInput(name: string, node: Located, problems: Problems): Input {
  const written = toJson(node);
  const { positional, from_file, ...schema } = isMap(written) ? written : ({} as JsonMap);
  const required = schema.required === true;
  if (!Array.isArray(schema.required)) delete schema.required;
  // In `type: [string, null]`, YAML reads the name of the type as the value null.
  if (Array.isArray(schema.type)) schema.type = schema.type.map(String);
  refuseExpressions(child(node, 'default'), `the default of "${name}"`, problems);
  if (node.comment) schema.description ??= node.comment;
  const sound = spelledRight(node, problems) && defaultFits(name, schema, node, problems);
  return { schema: sound ? schema : {}, required, positional: positional === true, fromFile: from_file === true };
}

/** JSON Schema passes over a keyword that it does not know, so `defualt` would go unnoticed. */
function spelledRight(schema: Located, problems: Problems): boolean {
  let sound = true;
  for (const [keyword, value] of entriesOf(schema)) {
    if (!KEYWORDS.includes(keyword)) {
      problems.error(
        keySpanOf(value),
        'unknown-key',
        `Unknown key "${keyword}" in an input.`,
        suggest(keyword, KEYWORDS),
      );
    }
    for (const type of keyword === 'type' ? (Array.isArray(value.value) ? itemsOf(value) : [value]) : []) {
      if (TYPES.includes(String(type.value)) && (type.value !== null || type !== value)) continue;
      const hint = suggest(TYPES_MEANT[String(type.value)] ?? String(type.value), TYPES);
      problems.error(type.span, 'wrong-value', `There is no type "${type.value}".`, hint);
      sound = false;
    }
  }
  const inner = [child(schema, 'items'), ...entriesOf(child(schema, 'properties')).values()];
  return inner.every((part) => !part || spelledRight(part, problems)) && sound;
}

function defaultFits(name: string, schema: JsonMap, node: Located, problems: Problems): boolean {
  // Compiling a schema is slow, and these few keywords cannot be at fault without a default.
  if (Object.keys(schema).every((keyword) => keyword === 'type' || keyword === 'description')) return true;
  try {
    const [violation] = violationsOf(schema, structuredClone(schema.default), `the default of "${name}"`);
    const written = child(node, 'default');
    if (violation && written) problems.error(written.span, violation.code, violation.message, violation.hint);
    return true;
  } catch (error) {
    const message = `The input "${name}" is not a valid JSON Schema: ${(error as Error).message}.`;
    problems.error(keySpanOf(node), 'wrong-value', message, 'Correct that keyword.');
    return false;
  }
}

/** What a playbook is given, with its defaults. */
export function inputsFor({ name, inputSchema }: Playbook, given: JsonMap): JsonMap {
  return validated(inputSchema, given, 'bad-input', `${name} cannot take this input`);
}

/** One schema for a playbook's inputs as a whole. */
export function schemaOfInputs(inputs: ReadonlyMap<string, Input>): JsonMap {
  const properties = mapValues(Object.fromEntries(inputs), (input) => input.schema);
  return inputOf(
    properties,
    [...inputs.keys()].filter((name) => inputs.get(name)?.required),
  );
}
