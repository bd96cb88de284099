import type { Registry } from '../../engine/actions/registry.js';
import type { JsonMap } from '../../engine/data/json.js';
import { phaseSchema, playbookSchema } from '../../engine/playbook/playbook-schema.js';
import { argumentDefinitions, argumentsNameOf } from './argument-schemas.js';
import { mapSubschemas, orNull, propertiesOf, requiredOf } from './subschemas.js';

const ref = (name: string): JsonMap => ({ $ref: `#/definitions/${name}` });
const doing = (action: string): JsonMap => ({ properties: { do: { const: action } }, required: ['do'] });

/** The schema of a playbook's file, which is either whole or, with `extends`, a change to another. */
export function playbookEditorSchema(registry: Registry): JsonMap {
  const { definitions: _definitions, description = '', ...merged } = playbookSchema;
  // Its states may all be in phases.
  const whole = { ...merged, required: ['start'], if: { required: ['phases'] }, else: { required: ['states'] } };
  return {
    description,
    if: { type: 'object', required: ['extends'] },
    then: partial(merged),
    else: whole,
    definitions: definitionsFor(registry),
  };
}

export function phaseEditorSchema(registry: Registry): JsonMap {
  return { ...phaseSchema, definitions: definitionsFor(registry) };
}

function definitionsFor(registry: Registry): JsonMap {
  const { state = {}, step = {}, branch = {}, ...shared } = playbookSchema.definitions as Record<string, JsonMap>;
  const withActions = (schema: JsonMap): JsonMap => {
    const { do: action, ...keys } = propertiesOf(schema);
    return { ...schema, properties: { do: { ...ref('action'), description: action?.description ?? '' }, ...keys } };
  };
  const allOf = [ref('arguments'), ref('required-arguments')];
  return {
    ...shared,
    state: { ...withActions(state), allOf },
    step: { ...withActions(step), allOf },
    branch: { ...withActions(branch), allOf },
    'partial-branch': orNull({ ...partial(withActions(branch)), allOf: [ref('arguments')] }),
    'partial-retry': orNull(partial(shared.retry ?? {})),
    'partial-state': orNull({ ...partial(withActions(state)), allOf: [ref('arguments')] }),
    action: actionNames(registry),
    arguments: {
      allOf: [...registry.actions.keys()].map((name) => ({
        if: doing(name),
        then: { properties: { with: ref(argumentsNameOf(name)) } },
      })),
    },
    'required-arguments': { allOf: requiredArguments(registry) },
    ...argumentDefinitions(registry),
  };
}

/** Nothing is required and null removes. A condition is replaced whole, so its definition stays as it is. */
function partial({ required: _required, minProperties: _minProperties, ...schema }: JsonMap): JsonMap {
  const entry = (value: JsonMap): JsonMap => {
    const merged = ['state', 'branch', 'retry'].find((name) => value.$ref === ref(name).$ref);
    return merged ? { ...value, ...ref(`partial-${merged}`) } : orNull(partial(value));
  };
  return mapSubschemas(mapSubschemas(schema, ['then'], partial), ['properties', 'additionalProperties'], entry);
}

/** Any action of a plugin that we do not know may be the user's own. */
function actionNames({ actions, plugins }: Registry): JsonMap {
  const errorMessage = 'There is no such action. `fixbook list --all` names them.';
  const enumDescriptions = [...actions.values()].map(({ description = '' }) => description);
  return {
    anyOf: [
      { enum: [...actions.keys()], enumDescriptions, errorMessage },
      { type: 'string', pattern: `^(?!(${[...plugins.keys()].join('|')})\\.)[\\w-]+\\.[\\w-]+$`, errorMessage },
    ],
  };
}

function requiredArguments({ actions }: Registry): JsonMap[] {
  return [...actions].flatMap(([name, { input }]) => {
    const required = requiredOf(input as JsonMap);
    return required.length > 0
      ? [{ if: doing(name), then: { required: ['with'], properties: { with: { required } } } }]
      : [];
  });
}
