import fc from 'fast-check';
import { expect, test } from 'vitest';
import { run, withStates } from '../../support/playbook.js';

const deciding = (when, sections = 'vars: { n: 2, tags: [a, b], file: { path: src/a.ts } }') =>
  withStates(`a: { next: { yes: { when: ${when}, to: done }, no: { to: done } } }`, sections);

test('an expression becomes all, any and not, with a leaf for each comparison, and stops as soon as it can', async () => {
  const { decisions } = await run(deciding(`"vars.n >= size(vars.tags) && (!(vars.n == 1) || vars.n < 0)"`));
  expect(JSON.parse(JSON.stringify(decisions[0].tried[0].when))).toEqual({
    result: true,
    all: [
      {
        fact: 'vars.n',
        operator: 'greaterThanInclusive',
        value: { fact: 'size(vars.tags)' },
        fact_value: 2,
        compared_to: 2,
        result: true,
      },
      {
        result: true,
        any: [
          {
            result: true,
            not: { fact: 'vars.n', operator: 'equal', value: 1, fact_value: 2, compared_to: 1, result: false },
          },
          { fact: 'vars.n', operator: 'lessThan', value: 0 },
        ],
      },
    ],
  });
});

test.each([
  ['{ all: [{ fact: vars.n, operator: lessThan, value: 3 }] }', 'yes'],
  ['{ any: [vars.n > 5, { not: { fact: vars.n, operator: equal, value: 2 } }] }', 'no'],
  ['{ fact: vars.n, operator: equal, value: { fact: size(vars.tags) } }', 'yes'],
  ['{ fact: vars.n, operator: in, value: [1, "${{ 1 + 1 }}"] }', 'yes'],
  ['{ fact: vars.tags, operator: equal, value: [a, b] }', 'yes'],
  ['{ fact: vars.file, path: $.path, operator: glob, value: "src/**" }', 'yes'],
  ['{ fact: vars.file.path, operator: contains, value: a.ts }', 'yes'],
  ['{ fact: vars.tags, operator: "everyFact:notEqual", value: b }', 'no'],
])('the native condition %s says %s', async (when, rule) => {
  expect((await run(deciding(when))).path[0]).toBe(`a.${rule}`);
});

const FACTS = { n: 2, z: 0, s: 'ab', yes: true, no: false, nil: null, list: [1, 'ab'], map: { ab: 1 } };
const fact = (names) => fc.constantFrom(...names).map((name) => `inputs.x.${name}`);
const number = fc.oneof(fact(['n', 'z']), fc.constantFrom('2', '-1', '0.5', '(4 / inputs.x.n)', 'size(inputs.x.list)'));
const anything = fc.oneof(
  fact([...Object.keys(FACTS), 'gone', '?gone']),
  fc.constantFrom("dyn('a')", 'null', 'dyn([1])', 'dyn(1 / inputs.x.z)'),
);
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (Array.isArray(part) ? fc.constantFrom(...part) : part))).map((all) => all.join(''));
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 4, depthSize: 'xlarge' },
    joined(number, [' < ', ' <= ', ' > ', ' >= ', ' == ', ' != '], number),
    fc.oneof(
      fact(['yes', 'no', 'n', 'nil']),
      fc.constantFrom('true', 'false', 'has(inputs.x.gone)', 'conditions.named'),
    ),
    fc.oneof(
      joined(anything, [' == ', ' != ', ' < ', ' in '], anything),
      joined(fact(['s', 'list', 'map']), ['.contains(', '.startsWith(', '.matches(', '.glob('], anything, [')']),
    ),
    { weight: 2, arbitrary: joined(tie('condition'), [' && ', ' || '], tie('condition')) },
    { weight: 2, arbitrary: joined(['(', '!('], tie('condition'), [' && ', ' || '], tie('condition'), [')']) },
    joined(['('], tie('condition'), [' ? '], tie('condition'), [' : '], tie('condition'), [')']),
  ),
}));

test('an expression compiled to rules answers, or fails, as it does when evaluated whole', async () => {
  const conditions = fc.sample(condition, { seed: 1, numRuns: 500 });
  // Each is decided three ways: whole, as a rule, and by a table that has already seen the same answers.
  const states = conditions.flatMap((when, index) => {
    const [whole, rule, table] = ['whole', 'rule', 'table'].map((way) => `${way}${index}`);
    const next = index + 1 < conditions.length ? `whole${index + 1}` : 'done';
    return [
      [whole, { say: `\${{ !!(${when}) }}`, on_error: rule, next: rule }],
      [rule, { on_error: table, next: { yes: { when, say: 'true', to: table }, no: { say: 'false', to: table } } }],
      [table, { table, each: [{}, {}], say: '${{ result[1].holds }}', on_error: next, next }],
    ];
  });
  const tables = conditions.map((when, index) => [
    `table${index}`,
    { yes: { when, then: { holds: true } }, no: { then: { holds: false } } },
  ]);
  const main = JSON.stringify({
    inputs: { x: { required: true } },
    conditions: { named: 'inputs.x.no || inputs.x.n > 1' },
    tables: Object.fromEntries(tables),
    start: 'whole0',
    states: { ...Object.fromEntries(states), done: { outcome: 'pass' } },
  });
  const { decisions, message } = await run(main, { inputs: { x: FACTS } });
  expect(message).toBe('');
  const answers = decisions.map(({ said, error }) => (error ? `${error.code}: ${error.message}` : said?.[0]));
  for (const [index, when] of conditions.entries()) {
    const [whole, rule, table] = answers.slice(3 * index, 3 * index + 3);
    expect({ when, rule, table }).toEqual({ when, rule: whole, table: whole });
  }
  for (const kind of ['true', 'false', 'wrong-type']) {
    expect(answers.filter((answer) => answer?.startsWith(kind)).length).toBeGreaterThan(150);
  }
});
