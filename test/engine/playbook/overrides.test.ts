import { expect, test } from 'vitest';
import { expectProblems, run } from '../../support/playbook.js';

const base = `
  policy: { limit: 3, sizes: { small: 1, large: 9 }, names: [a, b] }
  vars: { tries: 0 }
  conditions:
    spent: { all: [vars.tries >= policy.limit] }
  start: look
  states:
    look:
      do: t.count
      next:
        spent: { when: conditions.spent, to: gave_up }
        green: { when: result.ok, to: send }
        again: { set: { tries: "\${{ vars.tries + 1 }}" }, to: look }
    send: { do: t.send, with: { text: "\${{ steps.look.text }}" }, next: done }
    done: { outcome: pass, outputs: { small: "\${{ policy.sizes.small }}", large: "\${{ policy.sizes.large }}", names: "\${{ policy.names }}" } }
    gave_up: { outcome: fail, exit: 1 }
  invariants:
    only-when-green: { before: t.send, require: look.green }`;
const overriding = (text) => ({ base, main: `extends: base\n${text}\n` });
const lookRules = (text) => `states: { look: { next: { ${text} } } }`;
const NEVER = 'when: run.dry_run, to: gave_up';

test('maps merge by key, lists replace, and null removes', async () => {
  const { outputs } = await run(
    overriding('policy: { sizes: { small: 2 }, names: [c] }\nstates: { done: { outputs: { large: null } } }'),
  );
  expect(outputs).toEqual({ small: 2, names: ['c'] });
});

test('a condition is replaced whole', async () => {
  const { outcome } = await run(overriding('conditions: { spent: { any: [vars.tries == 0] } }'));
  expect(outcome).toBe('fail');
});

test.each([
  ['a changed rule keeps its place', 'green: { when: result.count == 2 }', ['spent', 'green']],
  ['a removed rule is gone', `spent: null, one: { ${NEVER} }`, ['one', 'green']],
  ['new rules go first', `one: { ${NEVER} }, two: { ${NEVER} }`, ['one', 'two', 'spent', 'green']],
  ['before places a rule', `one: { ${NEVER}, before: green }`, ['spent', 'one', 'green']],
  [
    'after keeps the order written',
    `one: { ${NEVER}, after: spent }, two: { ${NEVER}, after: spent }`,
    ['spent', 'one', 'two', 'green'],
  ],
  [
    'a rule follows a neighbour that moves',
    `one: { ${NEVER}, after: two }, two: { ${NEVER}, after: spent }`,
    ['spent', 'two', 'one', 'green'],
  ],
  ['an inherited rule can move', 'green: { before: spent }', ['green']],
])('%s', async (_, rules, tried) => {
  const { decisions } = await run(overriding(lookRules(rules)));
  expect(decisions[0].tried.map(({ rule }) => rule)).toEqual(tried);
});

test('a rule can be added to a plain next', async () => {
  const { path } = await run(overriding('states: { send: { next: { odd: { when: vars.tries == 0, to: gave_up } } } }'));
  expect(path).toEqual(['look.green', 'send.odd', 'gave_up']);
});

test('an approval step takes a few lines', async () => {
  const result = await run(
    overriding(`states:
  look: { next: { green: { to: ask } } }
  ask: { approve: Send it?, next: { yes: { when: result.approved, to: send }, no: { to: gave_up } } }`),
  );
  expect(result).toMatchObject({ outcome: 'paused', exit: 3, outputs: { question: 'Send it?' }, calls: [{}] });
});

test('an override of a built-in playbook applies where that is called, and a variant does not', async () => {
  const change = 'extends: inspected-edit\ninputs: { reviewer: { type: string, required: true } }\n';
  const main = (mark) =>
    `start: a\nstates:\n  a: { call: inspected-edit, ${mark}with: { prompt: x }, next: b }\n  b: { outcome: pass }\n`;
  await expectProblems({ main: main(''), strict: change }, []);
  await expectProblems({ main: main(''), 'inspected-edit': change.replace('required: ', 'required: ‸') }, [
    ['missing-input', 'line 3 of main.yaml'],
  ]);
});

test.each([
  ['a misspelt policy key', 'policy: { ‸limti: 5 }', 'unknown-policy', '"limit"'],
  ['one that only a comment reads', 'policy: { ‸limti: 5 } # policy.limti, file: x', 'unknown-policy', '"limit"'],
  ['a misspelt key inside a policy', 'policy: { sizes: { ‸smal: 5 } }', 'unknown-policy', '"small"'],
  ['a policy of the wrong type', 'policy: { names: [c], limit: ‸three }', 'wrong-type', 'line 4 of base.yaml'],
  ['a removed policy that is read', 'policy: { ‸limit: null }', 'unknown-policy', 'line 4 of base.yaml'],
  ['a removed var that is read and set', 'vars: { ‸tries: null }', 'unknown-var', 'of base.yaml'],
  [
    'a removed state that is used',
    'description: x\nstates: { ‸gave_up: null }\nformat: 1',
    'unknown-state',
    'line 10 of base.yaml',
  ],
  ['an action whose inputs differ', 'states: { send: { do: ‸t.fail } }', 'unknown-input', 'line 13 of base.yaml'],
  ['a misspelt condition', 'conditions: { ‸spnet: vars.tries > 9 }', 'unknown-condition', '"spent"'],
  ['a misspelt var', 'vars: { ‸treis: 1 }', 'unknown-var', '"tries"'],
  ['a removal of nothing', lookRules('‸gren: null'), 'nothing-to-remove', '"green"'],
  ['a misspelt neighbour', lookRules(`one: { ${NEVER}, after: ‸gren }`), 'unknown-rule', '"green"'],
  ['a misspelt rule', lookRules('‸gren: { when: result.ok }'), 'unknown-rule', 'Did you mean "green"?'],
  ['a misspelt state', 'states: { ‸sned: { say: x } }', 'unreachable-state', 'Did you mean "send"?'],
  ['a new fallback in front', lookRules('‸one: { to: gave_up }'), 'rule-after-fallback', 'put it last'],
  ['a bad expression', lookRules('green: { when: result.‸okk }'), 'unknown-field', '"ok"'],
  ['a removed invariant', 'invariants: { ‸only-when-green: null }', 'unwaived-invariant', 'waive'],
  ['a weakened invariant', 'invariants: { ‸only-when-green: { require: look } }', 'unwaived-invariant', 'waive'],
  ['a misspelt waiver', 'waive: { ‸only-when-gren: why }', 'unknown-invariant', '"only-when-green"'],
  ['a waiver with no reason', 'waive: { only-when-green: ‸"" }', 'wrong-value', 'Why'],
])('%s is one error in the override', async (_, text, code, hint) => {
  await expectProblems(overriding(text), [[code, hint]]);
});

test('the change that breaks an inherited invariant is blamed, until it is waived', async () => {
  const text = `policy: { limit: 5 }\n${lookRules('spent: { to: ‸send }, again: { say: Again }, one: { when: run.dry_run, to: gave_up }')}`;
  const [{ message }] = await expectProblems(overriding(text), [
    ['invariant-broken', 'waive: { only-when-green: <reason> }'],
  ]);
  expect(message).toContain('look.spent → send');
  await expectProblems(overriding(`${text.replace('‸', '')}\nwaive: { only-when-green: We send either way. }`), []);
});

test("an override that breaks a caller's invariant is blamed", async () => {
  const main =
    'start: a\nstates: { a: { call: sub, next: b }, b: { outcome: pass } }\ninvariants: { looked: { before: b, require: t.count } }';
  const sub =
    'extends: base\nstart: ‸early\nstates: { early: { next: { out: { when: run.dry_run, to: gave_up }, in: { to: look } } } }';
  await expectProblems({ base, main, sub: sub.replace('‸', '').replace('to: gave_up', 'to: ‸gave_up') }, [
    ['invariant-broken', 'line 3 of main.yaml'],
  ]);
});

test('a bypassed state is only a warning, at the change', async () => {
  const [{ severity }] = await expectProblems(overriding(lookRules('spent: { to: ‸done }')), [
    ['unreachable-state', 'goes around it'],
  ]);
  expect(severity).toBe('warning');
});

test("a base's own mistake stays in the base", async () => {
  await expectProblems(
    { base: base.replace('result.ok', 'result.‸okk'), main: 'extends: base\npolicy: { limit: 1 }' },
    [['unknown-field', '"ok"']],
  );
});

test('new policy is fine when anything reads it, even a prompt file', async () => {
  const sources = overriding(
    'policy: { tone: calm }\ntemplates: { p: { file: p.md } }\nstates: { send: { with: { text: "${{ templates.p }}" } } }',
  );
  const { calls } = await run({ ...sources, '.fixbook/playbooks/p.md': "Be ${{ policy['tone'] }}" });
  expect(calls[1]).toEqual({ text: 'Be calm' });
});

test('a new name may be close to an inherited one when it is used', async () => {
  await expectProblems(
    overriding(
      `conditions: { spent2: vars.tries > 9 }\n${lookRules('spent2: { when: conditions.spent2, to: gave_up }')}`,
    ),
    [],
  );
});

test('a waiver is checked when there are no invariants to inherit', async () => {
  const plain = 'start: a\nstates: { a: { outcome: pass } }';
  await expectProblems({ plain, main: 'extends: plain\nwaive: { ‸x: why }' }, [['unknown-invariant', 'none']]);
});

test.each(['‸policy: { push: true }', 'policy: { push: true }\n‸extend: health-fix'])(
  'an override that lacks extends is told so: %j',
  async (text) => {
    await expectProblems({ 'health-fix': text }, [['missing-key', 'extends: health-fix']], 'health-fix');
  },
);

test('a mistake in an override of health-fix points into the override', async () => {
  const problems = await expectProblems(
    { 'health-fix': 'extends: health-fix\npolicy:\n  push: ‸yes\n' },
    [['wrong-type', 'of health-fix.yaml']],
    'health-fix',
  );
  expect(problems[0].message).toContain('true or false, not text.');
});
