import { flag, text, texts } from '../actions/fields.js';
import type { JsonMap } from '../data/json.js';
import { PHASE_SECTIONS } from './phases.js';
import { closed, formatField, named, ref, textOr } from './schema-shapes.js';
import { append, definitions, onError, placement, steps } from './state-schema.js';

export const PLAYBOOK_FORMAT = 1;

const input = {
  type: ['object', 'string'],
  description: 'A JSON Schema, such as `{ type: string, default: npm test }`, or just a type, such as `list<string>!`.',
  properties: {
    type: { description: 'string, integer, number, boolean, array, object, or a type such as `list<Diagnostic>`.' },
    description: text('Shown by `--help`.'),
    default: { description: 'Its value when it is not given.' },
    enum: { type: 'array', description: 'The values that it may take.' },
    required: { type: ['boolean', 'array'], description: 'True when it must be given.' },
    positional: { type: 'boolean', description: 'True when it is given without a flag.' },
    from_file: flag("True when its flag names a file, or `-` for stdin, and the input is that file's text."),
  },
};

const type = {
  description:
    'A type, such as `string`, `Diagnostic?`, `list<string>`, `map<number>` or `own | all | none`; a map of fields and their types; or a JSON Schema.',
};

const typeSections = {
  types: {
    type: 'object',
    description: 'Named types, for use in `inputs`, `schema` and each other.',
    propertyNames: { pattern: '^[A-Z]\\w*$', description: 'Use letters, digits and _, and start with a capital.' },
    additionalProperties: type,
  },
  schema: closed('The types of the policy, the vars and the outputs.', {
    policy: named('The type of each key, wherever its value comes from.', type),
    vars: named('The type of each var.', type),
    outputs: { description: 'The outputs and their types, or the name of a type that lists them.' },
  }),
};

const template = textOr(
  'Text with `${{ }}`, evaluated where it is used.',
  closed('A template from a file, or with parameters.', {
    text: text('The text.'),
    file: text('A file that holds the text, by its path from this one.'),
    value: { description: 'A map or a list, in place of text.' },
    params: {
      type: 'array',
      items: { type: 'string', pattern: '^[A-Za-z]\\w*$' },
      description: 'Names for the arguments of `templates.name(a, b)`.',
    },
  }),
);

const points = (description: string): JsonMap => ({
  type: ['string', 'array'],
  items: { type: 'string' },
  minItems: 1,
  description: `${description} A state, an action, \`state.rule\` or \`playbook/state.rule\`; a list means any of them.`,
});

const invariant = closed('A hard constraint: `before` with `require` or `assert`, or `after` with `require`.', {
  before: points('What must not be reached unprepared.'),
  after: points('What must be followed up.'),
  require: points('What every path must pass.'),
  since: points('What undoes `require`, so that it must be passed again.'),
  assert: ref('condition', 'Checked as the run reaches `before`.'),
});

const tableRule = closed('A class of items.', {
  when: ref('condition', 'When `item` is of this class. Without it, always.'),
  then: { type: 'object', description: 'Fields to merge into the item.' },
  append: { ...append, description: "Items to add to the item's lists. A list adds its items, and null adds nothing." },
  ...placement,
});

const insertions = (description: string, pattern: string): JsonMap => ({
  type: 'object',
  description: `${description} Those of several overrides add up.`,
  propertyNames: { pattern, description: 'Name a state. Under "after", "state.rule" will do too.' },
  additionalProperties: steps('The steps to insert.'),
});

const withoutPhases: JsonMap = {
  ...closed(
    'A fixbook playbook: `start` and `states`, or `extends` and the changes.',
    {
      $schema: text("This file's schema, for editors."),
      playbook: { ...text("Its name: letters, digits, _ and -. The file's name unless given."), pattern: '^[\\w-]+$' },
      format: formatField(PLAYBOOK_FORMAT),
      description: text('What it does, in a sentence.'),
      extends: text('The playbook that this one changes. Maps merge by key, lists replace, and null removes.'),
      waive: named(
        'Inherited invariants to drop, each with the reason.',
        { ...text('Why it does not apply here.'), minLength: 1 },
        true,
      ),
      inputs: named('What a caller gives. Each is also a flag: `test_command` is `--test-command`.', input),
      ...typeSections,
      policy: named('What users tune, with `--set` or in the config. A comment on a value is its help.', {}),
      vars: named("The run's own state, with its first values.", {}),
      conditions: named('Named conditions, for use in any `when` as `conditions.name`.', ref('condition')),
      templates: named('Named text, for use in any value as `templates.name`.', template),
      tables: named(
        'Ordered rules that classify data.',
        named('Rules: the first that holds wins.', tableRule, true),
        true,
      ),
      progress: {
        type: 'object',
        description: 'Labelled values to show while it runs, such as the round and the errors left.',
      },
      closed_policy: texts('The maps in `policy` to which a config, a caller or `--set` may add no key.'),
      internal: flag(
        'True when it is a part for other playbooks to call. `list` shows it apart, and `mcp` does not offer it.',
      ),
      lock: {
        enum: ['at_start', 'on_write'],
        description:
          "When a run takes the work tree's lock. `on_write` waits until it writes, or enters a called playbook that can.",
      },
      policy_from: {
        enum: ['files', 'base'],
        description:
          '`base` reads the config, overrides and plugins as they are in the commit that its input `since` or `base` leads to, or else in HEAD.',
      },
      start: text('The first state.'),
      finally: text('The state that cleans up after a failure that no `on_error` caught.'),
      states: { ...named('The steps.', ref('state'), true), minProperties: 1 },
      before: insertions('Steps to insert before a state.', '^[A-Za-z][\\w-]*$'),
      after: insertions('Steps to insert after a state, or after `state.rule`.', '^[A-Za-z][\\w-]*(\\.[\\w-]+)?$'),
      invariants: named('Hard constraints, proved before anything runs or asserted as it does.', invariant, true),
    },
    ['start', 'states'],
  ),
  definitions,
};

const sections = withoutPhases.properties as JsonMap;

const phaseWith = (section: (schema: JsonMap) => JsonMap): JsonMap =>
  closed('A named group of states, with the vars and the rest that they use.', {
    description: text('What it does, in a sentence.'),
    file: {
      description: 'A file that holds the rest of it, by its path from this one, or a list of such files.',
      type: ['string', 'array'],
      items: text('A path.'),
      minItems: 1,
    },
    on_error: onError('The state to go to when one of its states fails that has no `on_error`.'),
    ...Object.fromEntries(PHASE_SECTIONS.map((key) => [key, section(sections[key] as JsonMap)])),
  });

const playbookWith = (phase: JsonMap): JsonMap => ({
  ...withoutPhases,
  properties: { ...sections, phases: named('Named groups of states.', phase, true) },
});

/** A phase, in its playbook or in a file of its own. */
export const phaseSchema: JsonMap = phaseWith((schema) => schema);

/** A playbook as it is written, for editors. */
export const playbookSchema: JsonMap = playbookWith(phaseSchema);

/** One whose phases are hoisted and whose overrides are merged. A section is left in a phase only if it is no map. */
export const mergedSchema: JsonMap = playbookWith(
  phaseWith(({ description = '' }) => ({ type: 'object', description })),
);
