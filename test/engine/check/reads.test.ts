import { expect, test } from 'vitest';
import { expectProblems, run, withStates } from '../../support/playbook.js';

const FORK = 'a: { next: { skip: { when: run.dry_run, to: c }, work: { to: b } } }\nb: { do: t.count, next: c }\n';

test('a read of a step that one path skips prints that path', async () => {
  const [{ message }] = await expectProblems(withStates(`${FORK}c: { say: "\${{ ‸steps.b.count }}", next: done }`), [
    ['skipped-step', 'has(steps.b)'],
  ]);
  expect(message).toBe('"b" has no result on this path: a.skip → c.');
});

test.each([
  ['its own result before it has one', 'a: { do: t.count, with: { limit: "${{ ‸steps.a.count }}" }, next: done }', ''],
  [
    'a step that failed',
    'a: { do: t.count, on_error: b, next: done }\nb: { say: "${{ ‸steps.a.ok }}", next: done }',
    '',
  ],
  ['a step in a cleanup', 'a: { do: t.count, next: done }\nb: { say: "${{ ‸steps.a.ok }}" }', 'finally: b'],
  [
    'a step in a template',
    `${FORK}c: { say: "\${{ templates.n }}", next: done }`,
    'templates: { n: "${{ ‸steps.b.count }}" }',
  ],
  [
    'a later step in progress',
    'a: { next: b }\nb: { do: t.count, next: done }',
    'progress: { n: "${{ ‸steps.b.count }}" }',
  ],
  ['a step in an assertion', `${FORK}c: { next: done }`, 'invariants: { ok: { before: c, assert: ‸steps.b.ok } }'],
])('reading %s is an error', async (_, states, sections) => {
  await expectProblems(withStates(states, sections), [['skipped-step', 'has(steps.']]);
});

test('error can be read only where something has failed', async () => {
  await expectProblems(
    withStates('a: { do: t.fail, on_error: b, next: b }\nb: { say: "${{ ‸error.code }}", next: done }'),
    [['no-error-here', 'has(error.code)']],
  );
});

test('an assertion before a state has no result to read, and one before a rule has', async () => {
  const states = 'a: { do: t.count, next: { go: { to: done } } }';
  await expectProblems(withStates(states, 'invariants: { ok: { before: a, assert: ‸result.ok } }'), [
    ['unknown-name', 'steps.<state>'],
  ]);
  await expectProblems(withStates(states, 'invariants: { ok: { before: a.go, assert: result.ok } }'), []);
});

test.each([
  [
    'has() in the same condition',
    'c: { next: { one: { when: has(steps.b) && steps.b.ok, to: done }, two: { to: done } } }',
    '',
  ],
  ['.?', 'c: { say: "${{ steps.?b.count.orValue(0) }}", next: done }', ''],
  [
    'an earlier rule',
    'c: { next: { none: { when: "!has(steps.b)", to: done }, some: { say: "${{ steps.b.count }}", to: done } } }',
    '',
  ],
  [
    'the rule that led here',
    'c: { next: { some: { when: conditions.ran, to: d }, none: { to: done } } }\nd: { say: "${{ steps.b.count }}", next: done }',
    'conditions: { ran: has(steps.b) }',
  ],
  [
    "a table's earlier rule",
    'c: { table: kinds, item: {}, next: done }',
    'tables: { kinds: { none: { when: "!has(steps.b)" }, some: { then: { n: "${{ steps.b.count }}" } } } }',
  ],
  [
    'a rule that tests for an error',
    'c: { do: t.fail, on_error: d, next: d }\nd: { next: { failed: { when: has(error.code), say: "${{ error.message }}", to: done }, fine: { to: done } } }',
    '',
  ],
])('a read guarded by %s is accepted, and runs on both paths', async (_, states, sections) => {
  const main = withStates(FORK + states, sections);
  await expectProblems(main, []);
  expect([(await run(main)).outcome, (await run(main, { dryRun: true })).outcome]).toEqual(['pass', 'pass']);
});
