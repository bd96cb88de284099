// What an action or a called playbook is given.
import { deepCopy, isMap, type JsonMap, mapValues, own } from '../data/json.js';
import { errorAt } from '../errors/broken-file.js';
import { FixbookError } from '../errors/fixbook-error.js';
import type { Span } from '../errors/problem.js';
import { Misuse } from '../expressions/misuse.js';
import { described } from '../expressions/operators.js';
import { render } from '../expressions/render.js';
import type { Value } from '../expressions/value.js';
import type { Playbook, Work } from '../playbook/playbook.js';
import { policyForCallers, policyMistakes } from '../playbook/policy.js';
import { takesNull, validatedInPlace } from '../schema/validate.js';
import type { PlaybookScope } from './playbook-scope.js';

type Call = Extract<Work, { kind: 'call' }>;

export function renderMap(value: Value | undefined, scope: PlaybookScope, key: string): JsonMap {
  const map = value ? render(value, scope) : {};
  if (isMap(map)) return map;
  throw new Misuse(`"${key}" must be a map, not ${described(map)}.`, 'Give it keys and values.').at(
    (value as Value).span,
  );
}

export function inputsOfCall(work: Call, callee: Playbook, scope: PlaybookScope): JsonMap {
  const given = mapValues(renderMap(work.with, scope, 'with'), (value, key) =>
    takesDefaults(callee.inputs.get(key)?.schema) ? deepCopy(value) : value,
  );
  return inputFor(callee.inputSchema, given, callee.name, work.playbook.span);
}

export function policyOfCall({ policy, playbook }: Call, callee: Playbook, scope: PlaybookScope): JsonMap {
  const given = renderMap(policy, scope, 'policy');
  const [mistake] = policyMistakes(callee, given, policyForCallers(callee));
  if (mistake) throw new Misuse(mistake.message, mistake.hint, mistake.code).at(playbook.span);
  return given;
}

/** A typed input's schema is large, and every call asks. */
const withDefaults = new WeakMap<JsonMap, boolean>();

/** Validation writes defaults into a value, and the caller's must stay as it is. */
function takesDefaults(schema: JsonMap | undefined): boolean {
  if (!schema) return false;
  const takes = withDefaults.get(schema) ?? /"(default|\$ref)":/.test(JSON.stringify(schema));
  withDefaults.set(schema, takes);
  return takes;
}

/** A null leaves an optional input out, so that `${{ inputs.?x }}` passes on "not given". */
export function inputFor(schema: JsonMap, given: JsonMap, name: string, span: Span): JsonMap {
  const properties = isMap(schema.properties) ? schema.properties : {};
  const kept = Object.entries(given).filter(([key, value]) => value !== null || takesNull(own(properties, key)));
  try {
    return validatedInPlace(schema, Object.fromEntries(kept), 'bad-input', `${name} cannot take this input`);
  } catch (error) {
    if (!(error instanceof FixbookError)) throw error;
    throw errorAt(span, error.code, error.message, error.hint ?? '');
  }
}
