import { inputOf } from '../actions/fields.js';
import { type JsonMap, mapValues } from '../data/json.js';
import type { Problems } from '../errors/problem.js';
import { unlessItFails } from '../errors/unless-it-fails.js';
import { refuseExpressions } from '../expressions/value.js';
import { type Violation, validated, violationsOf } from '../schema/validate.js';
import { child, entriesOf, keySpanOf, type Located } from '../source/located.js';
import { isRequired, type TypeReader } from '../types/type-reader.js';
import type { Input, Playbook } from './playbook.js';

export function buildInputs(node: Located | undefined, reader: TypeReader, problems: Problems): Map<string, Input> {
  const written = entriesOf(node);
  const inputs = new Map([...written].map(([name, input]) => [name, buildInput(name, input, reader, problems)]));
  // Compiling a schema is slow. A call needs that of all the inputs anyway, so each is tried alone only to find a fault.
  if (inputs.size === 0 || areSound(inputs)) return inputs;
  const checked = (name: string, input: Input): Input =>
    defaultFits(name, input.schema, written.get(name) as Located, problems) ? input : { ...input, schema: {} };
  return new Map([...inputs].map(([name, input]) => [name, checked(name, input)]));
}

export const isRequiredInput = (node: Located): boolean => child(node, 'required')?.value === true || isRequired(node);

function buildInput(name: string, node: Located, reader: TypeReader, problems: Problems): Input {
  const { positional, from_file, ...schema } = reader.readInput(node);
  if (!Array.isArray(schema.required)) delete schema.required;
  refuseExpressions(child(node, 'default'), `the default of "${name}"`, problems);
  if (node.comment && !child(node, 'description')) schema.description = node.comment;
  return {
    schema,
    required: isRequiredInput(node),
    positional: positional === true,
    fromFile: from_file === true,
  };
}

/** Whether their schemas compile and their defaults fit. */
function areSound(inputs: ReadonlyMap<string, Input>): boolean {
  const isOnlyAbsent = ({ path, code }: Violation): boolean => path.length === 0 && code === 'missing-key';
  return unlessItFails(() => violationsOf(schemaOfInputs(inputs), {}).every(isOnlyAbsent)) === true;
}

function defaultFits(name: string, schema: JsonMap, node: Located, problems: Problems): boolean {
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
