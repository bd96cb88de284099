import { flag, text } from '../actions/fields.js';
import type { JsonMap } from '../data/json.js';
import { closed, mapOrExpression, named, ref, textOr } from './schema-shapes.js';

const set = { type: 'object', description: 'New values for `vars`. All are computed before any is stored.' };
const sayIf = closed(
  'Text that is said only sometimes.',
  { if: ref('condition', 'When it is said. Without it, always.'), text: text('What is said.') },
  ['text'],
);
const lines: JsonMap = {
  ...textOr(
    'A line of progress for the user. On an outcome, the final message. Text, `{ if, text }`, or a list of those.',
    sayIf,
    ['string', 'array'],
  ),
  items: textOr('One line.', sayIf),
};
const say = ref('say', String(lines.description));
export const append = {
  type: 'object',
  description: 'Items to add to lists in `vars`. A list adds its items, and null adds nothing.',
};
export const placement = {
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

export const steps = (description: string): JsonMap => ({ type: 'array', items: ref('step'), description });
export const onError = (description: string, types?: string[]): JsonMap =>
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

/** What `ref` refers to. */
export const definitions: JsonMap = { condition, say: lines, retry, branch, state, step };
