import type { JsonMap } from '../data/json.js';
import { closed, formatField } from '../playbook/schema-shapes.js';

export const SCENARIO_FORMAT = 1;

const names = (description: string): JsonMap => ({ type: ['array', 'string'], items: { type: 'string' }, description });

const world: JsonMap = {
  inputs: { type: 'object', description: "The playbook's inputs." },
  policy: {
    type: 'object',
    description: 'Policy changes, as with --set. `<playbook>.<key>` reaches a called playbook.',
  },
  agent: {
    type: ['string', 'null'],
    description: 'The value of `run.agent`: `command` unless given, and null for none.',
  },
  attended: { type: 'boolean', description: 'The value of `run.attended`: false unless given, whatever the agent.' },
  finishing: { type: 'boolean', description: 'The value of `run.finishing` from the start. See also `resumes`.' },
  overridden: { type: 'boolean', description: 'Makes `run.overridden` true, though there is no override.' },
  dry_run: { type: 'boolean', description: 'The value of `run.dry_run`.' },
  now: { type: 'string', description: 'The value of `run.now`, in ISO 8601.' },
  given: {
    type: 'object',
    description:
      'Results by state, action or called playbook. A list is used in order and its last item repeats. What is left out comes from the stand-in, and a number stands for a list of so many items. `{ error: ... }` is a failure.',
  },
};

const resumes: JsonMap = {
  type: 'array',
  description: 'Where the run is resumed with --set or --finish.',
  items: {
    type: 'object',
    properties: {
      before: { type: 'string', description: 'It holds from arriving at this state.' },
      during: { type: 'string', description: "It holds from the end of this state's work, so its rules see it." },
      visit: { type: 'integer', minimum: 1, description: 'Which visit to that state: the first unless given.' },
      policy: { type: 'object', description: 'Policy changes, as with --set.' },
      finishing: { type: 'boolean', description: 'As with --finish.' },
    },
    oneOf: [{ required: ['before'] }, { required: ['during'] }],
    additionalProperties: false,
  },
};

const expectations: JsonMap = {
  outcome: {
    type: ['string', 'object'],
    description: 'How it ends, or with `{ not }` how it must not.',
    if: { type: 'object' },
    then: closed('Outcomes that it must not end in.', { not: names('An outcome, or a list of them.') }, ['not']),
  },
  exit: { type: 'integer', description: 'Its exit code.' },
  error: { type: 'string', description: 'The code of the failure that ends it in `error`.' },
  outputs: { type: 'object', description: 'Outputs that it returns. Others may be there too.' },
  says: names('Text that its final message or its progress holds.'),
  calls: {
    type: 'object',
    additionalProperties: { type: 'integer', minimum: 0 },
    description: 'How often each action is performed, state is entered or rule fires.',
  },
  rules: names(
    'Rules that fire in this order, as `state.rule` or `table.rule`. Others may come between. States and actions may be named too.',
  ),
  never: names('States, rules and actions that are never reached.'),
  with: {
    type: 'object',
    additionalProperties: { type: ['object', 'array'] },
    description:
      'What an action or state was given: a map for some call, or a list for its calls in order. `{ contains: text }` matches part of a text.',
  },
};

export const scenarioSchema: JsonMap = {
  type: 'object',
  description: 'Scenarios that script the world around a playbook, and state what it must do.',
  properties: {
    $schema: { type: 'string', description: "This file's schema, for editors." },
    format: formatField(SCENARIO_FORMAT),
    playbook: { type: 'string', description: 'The playbook to test: a name, or a path from this file.' },
    defaults: closed('What every scenario starts from. Its `given` need not be used.', world),
    scenarios: {
      type: 'object',
      description:
        "Scenarios by name. In a project, one with a built-in scenario's name replaces it, and null drops it.",
      minProperties: 1,
      additionalProperties: {
        type: ['object', 'null'],
        properties: {
          ...world,
          resumes,
          until: { type: 'string', description: 'Stop on arriving at this state.' },
          expect: closed('What the playbook must do.', expectations),
          safety: closed('What must hold under any override too. It has the keys of `expect`.', expectations),
        },
        additionalProperties: false,
      },
    },
  },
  required: ['playbook', 'scenarios'],
  additionalProperties: false,
};
