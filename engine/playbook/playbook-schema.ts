import { flag, text, texts } from '../actions/fields.js';
import type { JsonMap } from '../data/json.js';
import { PHASE_SECTIONS } from './phases.js';

export const PLAYBOOK_FORMAT = 1;

const ref = (name: string, description?: string): JsonMap => ({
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
function named(description: string, entry: JsonMap, dashes = false): JsonMap {
  const propertyNames = dashes
    ? { pattern: '^[A-Za-z][\\w-]*$', description: 'Use letters, digits, _ and -, and start with a letter.' }
    : { pattern: '^[A-Za-z]\\w*$', description: 'Use letters, digits and _, and start with a letter.' };
  return { type: 'object', description, propertyNames, additionalProperties: entry };
}

/** `then` for a map, so that a mistake inside it is reported as itself and not as "matches no alternative". */
function textOr(description: string, map: JsonMap, types = ['string']): JsonMap {
  return { description, type: [...types, 'object'], if: { type: 'object' }, then: map };
}

const mapOrExpression = (description: string): JsonMap => ({
  type: ['object', 'string'],
  pattern: '^\\$\\{\\{',
  description,
});
const set = { type: 'object', description: 'New values for `vars`. All are computed before any is stored.' };
const sayIf = closed(
  'Text that is said only sometimes.',
  { if: ref('condition', 'When it is said. Without it, always.'), text: text('What is said.') },
  ['text'],
);
const say = {
  ...textOr(
    'A line of progress for the user. On an outcome, the final message. Text, `{ if, text }`, or a list of those.',
    sayIf,
    ['string', 'array'],
  ),
  items: textOr('One line.', sayIf),
};
const append = {
  type: 'object',
  description: 'Items to add to lists in `vars`. A list adds its items, and null adds nothing.',
};
const placement = {
  before: text('In an override: the rule that this one goes before.'),
  after: text('In an override: the rule that this one goes after.'),
};

const conditionList = (description: string): JsonMap => ({
  type: 'array',
  minItems: 1,
  items: ref('condition'),
  description,
});
const condition = textOr(
  'An expression such as `vars.n < 3`, or a json-rules-engine condition.',
  {
    ...closed(
      'A json-rules-engine condition: one of `all`, `any`, `not`, `condition`, or `fact` with `operator` and `value`.',
      {
        all: conditionList('Every part must hold.'),
        any: conditionList('Some part must hold.'),
        not: ref('condition', 'This must not hold.'),
        condition: text('The name of one of `conditions`.'),
        fact: text('What to look at, such as `vars.attempt`.'),
        path: text('A path inside the fact, such as `$.files[0]`.'),
        operator: text('equal, notEqual, lessThan, greaterThanInclusive, in, contains, matches, glob, ...'),
        value: { description: 'What to compare with: a value, `${{ }}` or `{ fact }`.' },
        name: text('A label for readers.'),
      },
    ),
    if: { anyOf: ['all', 'any', 'not', 'condition'].map((key) => ({ required: [key] })) },
    else: { required: ['fact', 'operator', 'value'] },
  },
  ['string', 'boolean'],
);

const rule = closed(
  'A move to another state. Each rule has a name: `next: { passed: { when: ..., to: ... } }`.',
  {
    when: ref('condition', 'When this rule holds. Without it, always.'),
    set,
    append,
    say,
    to: text('The state to go to.'),
    ...placement,
  },
  ['to'],
);

const steps = (description: string): JsonMap => ({ type: 'array', items: ref('step'), description });
const onError = (description: string, types?: string[]): JsonMap =>
  textOr(
    `${description} It can read \`error.code\` and \`error.message\`.`,
    closed('What to do about a failure.', {
      set,
      append,
      say,
      to: text('The state to go to. Without it, the one that would have come next.'),
    }),
    types,
  );
const rules = (entry: JsonMap): JsonMap =>
  textOr('The next state, or named rules in order: the first that holds wins.', named('Rules.', entry, true));

const retry = closed(
  'Does the work again until its result will do. The work can read `retry.attempt` and `retry.feedback`.',
  {
    times: {
      type: ['integer', 'string'],
      minimum: 1,
      pattern: '^\\$\\{\\{',
      description: 'How many tries there are in all.',
    },
    until: ref('condition', "What a try's `result` must meet."),
    feedback: text("What was wrong with a `result` that did not meet `until`. It is the next try's `retry.feedback`."),
    errors: ref(
      'condition',
      'Which failures are tried again: `true`, or a condition on `error`. Its message is the feedback.',
    ),
    spent: {
      enum: ['fail', 'go_on'],
      description:
        'When no try met `until`: `fail` with the code `tries-spent` (the default), or `go_on` with the last result.',
    },
  },
  ['times'],
);

/** What a state and a branch both take. */
const job = {
  do: text('The action to perform. `fixbook list --all` names them.'),
  call: text(
    'The playbook to run, by name or by a path from this file. The result is `{ outcome, outputs, message }`.',
  ),
  with: mapOrExpression('The inputs of the action or the called playbook, as a map.'),
  policy: mapOrExpression('Policy for the called playbook, as a map.'),
  in: text('The folder that the called playbook works in.'),
  isolate: flag('The called playbook works in a private work tree, and its result is merged afterwards.'),
  each: {
    type: ['array', 'string'],
    pattern: '^\\$\\{\\{',
    description: 'A list, or `${{ }}` that gives one. The step is repeated for every `item`, and the result is a list.',
  },
  until: ref('condition', "Stops `each` after the item for which this holds. `result` is that item's."),
  parallel: {
    type: ['integer', 'string'],
    minimum: 1,
    pattern: '^\\$\\{\\{',
    description: 'How many items of `each` run at once.',
  },
  retry: ref('retry'),
};

const branch = closed('Work that runs beside the other branches: `do` or `call`.', {
  ...job,
  if: ref('condition', 'Unless this holds the branch is left out, and its result is null.'),
});

const state = closed(
  'One step: `do`, `call`, `table`, `approve`, `ask`, `branches`, `outcome`, or none of them for a pure decision.',
  {
    if: ref('condition', 'Unless this holds, it is skipped, and has no result.'),
    steps: steps("Steps to take in turn. The result is the last one's."),
    ...job,
    table: text(
      "The table that classifies `item`. The result is the item with the first matching rule's `then` merged in.",
    ),
    item: mapOrExpression('The map that the table classifies, when there is no `each`.'),
    match: {
      enum: ['first', 'all'],
      description: 'With `all`, every rule of the table that holds is applied, in order.',
    },
    approve: text('A question for a person. The run pauses, and the result is `{ approved }`.'),
    ask: text('A question that a person answers in words. The run pauses, and the result is `{ answer }`.'),
    branches: { ...named('Work that runs at once. The result is a map by branch.', ref('branch')), minProperties: 1 },
    outcome: {
      ...text('Ends the playbook with this outcome: one word, other than "paused".'),
      pattern: '^(?!paused$)[\\w-]+$',
    },
    exit: {
      type: 'integer',
      minimum: 0,
      maximum: 125,
      not: { const: 3 },
      description: 'The exit code; 0 unless given. 3 is kept for a paused run.',
    },
    outputs: mapOrExpression('What the playbook returns, as a map.'),
    document: text('Text for another program, printed on stdout exactly, while `say` goes to stderr. Null is none.'),
    set,
    append,
    say,
    next: rules(rule),
    on_error: {
      ...onError("The state to go to when this one fails, or `false` for none, not even its phase's.", [
        'string',
        'boolean',
      ]),
      not: { const: true },
    },
    phase: text('The phase that it belongs to, when it is not written inside one.'),
  },
);

const { phase: _phase, ...stepKeys } = state.properties as JsonMap;
const step = closed('One of several steps. It has the keys of a state, and goes on to the next unless it says where.', {
  name: { ...text('A name, for `steps.name`, rules and overrides.'), pattern: '^[A-Za-z][\\w-]*$' },
  ...stepKeys,
  next: rules({ ...rule, required: [] }),
});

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
      start: text('The first state.'),
      finally: text('The state that cleans up after a failure that no `on_error` caught.'),
      states: { ...named('The steps.', ref('state'), true), minProperties: 1 },
      before: insertions('Steps to insert before a state.', '^[A-Za-z][\\w-]*$'),
      after: insertions('Steps to insert after a state, or after `state.rule`.', '^[A-Za-z][\\w-]*(\\.[\\w-]+)?$'),
      invariants: named('Hard constraints, proved before anything runs or asserted as it does.', invariant, true),
    },
    ['start', 'states'],
  ),
  definitions: { condition, retry, branch, state, step },
};

const sections = withoutPhases.properties as JsonMap;

/** A phase, in its playbook or in a file of its own. */
export const phaseSchema: JsonMap = closed('A named group of states, with the vars and the rest that they use.', {
  description: text('What it does, in a sentence.'),
  file: {
    description: 'A file that holds the rest of it, by its path from this one, or a list of such files.',
    type: ['string', 'array'],
    items: text('A path.'),
    minItems: 1,
  },
  on_error: onError('The state to go to when one of its states fails that has no `on_error`.'),
  ...Object.fromEntries(Object.entries(sections).filter(([key]) => PHASE_SECTIONS.includes(key))),
});

/** What a playbook is once its phases are hoisted and its overrides merged. */
export const playbookSchema: JsonMap = {
  ...withoutPhases,
  properties: { ...sections, phases: named('Named groups of states.', phaseSchema, true) },
};
