import { inputOf } from '../actions/fields.js';
import { type JsonMap, mapValues } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { refuseExpressions } from '../expressions/value.js';
import { validated, violationsOf } from '../schema/validate.js';
import { child, entriesOf, keySpanOf, type Located } from '../source/located.js';
import { isRequired, type TypeReader } from '../types/type-reader.js';
import type { Input, Playbook } from './playbook.js';

export function buildInputs(node: Located | undefined, reader: TypeReader, problems: Problems): Map<string, Input> {
  return new Map([...entriesOf(node)].map(([name, input]) => [name, buildInput(name, input, reader, problems)]));
}

export const isRequiredInput = (node: Located): boolean => child(node, 'required')?.value === true || isRequired(node);

function buildInput(name: string, node: Located, reader: TypeReader, problems: Problems): Input {
  const { positional, from_file, ...schema } = reader.readInput(node);
  if (!Array.isArray(schema.required)) delete schema.required;
  refuseExpressions(child(node, 'default'), `the default of "${name}"`, problems);
  if (node.comment && !child(node, 'description')) schema.description = node.comment;
  return {
    schema: defaultFits(name, schema, node, problems) ? schema : {},
    required: isRequiredInput(node),
    positional: positional === true,
    fromFile: from_file === true,
  };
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
