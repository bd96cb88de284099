import { expect, test } from 'vitest';
import { expectProblems, run, withStates } from '../../support/playbook.js';

const rules = (text) => `a: { do: t.count, next: { ${text}, other: { to: done } } }`;

test.each([
  ['an unknown state', 'a: { next: ‸dnoe }', 'unknown-state', 'Did you mean "done"?'],
  ['a state that is nothing like any', 'a: { next: ‸elsewhere }', 'unknown-state', 'Choose from: a, done'],
  ['an unknown on_error', 'a: { do: t.fail, on_error: ‸don, next: done }', 'unknown-state', '"done"'],
  ['an unknown action', 'a: { do: ‸t.cuont, next: done }', 'unknown-action', '"t.count"'],
  ['an unknown plugin', 'a: { do: ‸webhook.post, next: done }', 'unknown-action', '"plugins" in the config'],
  ['an unknown playbook', 'a: { call: ‸inspected-edti, next: done }', 'unknown-playbook', '"inspected-edit"'],
  ['an unknown table', 'a: { table: ‸kinds, item: {}, next: done }', 'unknown-table', 'none'],
  ['a misspelt next', 'a: { ‸nxet: done }', 'unknown-key', '"next"'],
  ['a misspelt do', 'a: { ‸doo: t.send, with: { text: x }, next: done }', 'unknown-key', '"do"'],
  [
    'a misspelt on_error',
    'a: { do: t.fail, ‸on-error: b, next: done }\nb: { next: done }',
    'unknown-key',
    '"on_error"',
  ],
  ['a misspelt when', rules('ok: { ‸wehn: result.ok, to: done }'), 'unknown-key', '"when"'],
  ['a misspelt to', rules('ok: { when: result.ok, ‸too: done }'), 'unknown-key', '"to"'],
  ['a rule with no to', rules('‸ok: { when: result.ok }'), 'missing-key', 'The state to go to'],
  ['rules as a list', 'a: { do: t.count, ‸next: [{ when: result.ok, to: done }] }', 'wrong-type', 'named rules'],
  ['two kinds of work', 'a: { do: t.count, ‸approve: Sure?, next: done }', 'misplaced-key', 'a state of its own'],
  ['with beside no action', 'a: { ‸with: {}, next: done }', 'misplaced-key', '"do" or "call"'],
  [
    'until beside parallel',
    'a: { do: t.count, each: [1], ‸until: result.ok, parallel: 2, next: done }',
    'misplaced-key',
    'Keep one',
  ],
  ['next on an outcome', 'a: { outcome: pass, ‸next: done }', 'misplaced-key', 'ends the playbook'],
  [
    'the exit code of a pause',
    'a: { do: t.fail, on_error: b, next: done }\nb: { outcome: x, exit: ‸3 }',
    'wrong-value',
    'paused',
  ],
  [
    'a rule with the name of an action that is used',
    'a: { do: t.count, next: t }\nt: { next: { ‸count: { to: done } } }',
    'reserved-name',
    'Rename the rule',
  ],
  ['an unreachable state', 'a: { next: done }\n‸b: { next: done }', 'unreachable-state', 'Lead a rule to it'],
  ['a state with no next', '‸a: { do: t.count }', 'no-way-out', 'where to go next'],
  ['a loop with no way out', `${rules('ok: { when: result.ok, to: b }')}\n‸b: { next: b }`, 'no-way-out', 'leaves it'],
  [
    'rules with no fallback',
    '‸a: { do: t.count, next: { ok: { when: result.ok, to: done } } }',
    'no-fallback',
    'no "when"',
  ],
  [
    'a rule after the fallback',
    'a: { next: { one: { to: done }, ‸two: { to: done } } }',
    'rule-after-fallback',
    'put it last',
  ],
  [
    'an unknown operator',
    rules('ok: { when: { fact: result.count, operator: ‸lessThen, value: 3 }, to: done }'),
    'unknown-operator',
    '"lessThan"',
  ],
  [
    'a symbol for an operator',
    rules("ok: { when: { fact: result.count, operator: ‸'>=', value: 3 }, to: done }"),
    'unknown-operator',
    '"greaterThanInclusive"',
  ],
  [
    'all beside any',
    rules('ok: { when: { all: [result.ok], ‸any: [result.ok] }, to: done }'),
    'misplaced-key',
    'one "all" or "any"',
  ],
  [
    'a leaf beside not',
    rules('ok: { when: { not: result.ok, ‸fact: result.count, operator: equal, value: 1 }, to: done }'),
    'misplaced-key',
    'one "all" or "any"',
  ],
  ['an empty any', rules('ok: { when: { ‸any: [] }, to: done }'), 'wrong-value', 'Some part'],
  [
    '${{ }} in a script',
    'a:\n  do: shell.run\n  with:\n    script: echo ${{ ‸run.id }}\n  next: done',
    'spliced-script',
    '"env"',
  ],
  [
    '${{ }} after sh -c',
    'a: { do: shell.run, with: { argv: [sh, -c, "echo ${{ ‸run.id }}"] }, next: done }',
    'spliced-script',
    '"env"',
  ],
  ['a call of itself', 'a: { call: ‸main, next: done }', 'circular-call', 'loop with a rule'],
])('%s is one error, at its place', async (_, states, code, hint) => {
  await expectProblems(withStates(states), [[code, hint]]);
});

test.each([
  ['a later format', 'format: ‸2', 'wrong-value', 'newer fixbook'],
  ['a misspelt section', '‸polcy: { n: 1 }\nvars: { n: "${{ policy.n }}" }', 'unknown-key', '"policy"'],
  ['a dash in a var', 'vars: { ‸max-tries: 1 }', 'bad-name', 'letters, digits and _'],
  ['a misspelt keyword', 'inputs: { n: { type: integer, ‸defualt: 1 } }', 'unknown-key', '"default"'],
  ['an unknown type', 'inputs: { n: { type: ‸int } }', 'wrong-value', '"integer"'],
  ['a default of the wrong type', 'inputs: { n: { type: integer, default: ‸three } }', 'wrong-type', 'Correct'],
  ['${{ }} in a default', 'inputs: { n: { default: ‸"${{ run.id }}" } }', 'unevaluated', 'plain data'],
  ['${{ }} deep in the policy', 'policy: { paths: [a, ‸"${{ run.id }}"] }', 'unevaluated', 'plain data'],
  ['${{ }} in a key', 'vars: { seen: { ‸"${{ run.id }}": 1 } }', 'unevaluated', 'whole map'],
  ['a missing prompt file', 'templates: { prompt: { file: ‸gone.md } }', 'missing-file', "playbook's folder"],
  ['a condition that uses itself', 'conditions: { x: "!‸conditions.x" }', 'circular-condition', 'Break the circle'],
  [
    'a table with no fallback',
    'tables: { ‸kinds: { big: { when: item.n > 1, then: {} } } }',
    'no-fallback',
    'no "when"',
  ],
])('%s is one error, at its place', async (_, sections, code, hint) => {
  await expectProblems(withStates('a: { next: done }', sections), [[code, hint]]);
});

test('a rule with no name is shown the right form', async () => {
  await expectProblems(withStates('a: { do: t.count, next: { when: ‸result.ok, to: ‸done } }'), [
    ['wrong-type', 'Each rule has a name'],
    ['wrong-type', 'Each rule has a name'],
  ]);
});

test('circles through several files are named', async () => {
  const [call] = await expectProblems(
    { main: withStates('a: { call: sub, next: done }'), sub: withStates('a: { call: ‸main, next: done }') },
    [['circular-call', 'loop']],
  );
  expect(call.message).toContain('main → sub → main');
  await expectProblems({ main: 'extends: sub', sub: 'extends: ‸main' }, [['circular-extends', 'does not extend']]);
});

test('one pass reports every problem, in prompts and called playbooks too, and nothing runs', async () => {
  const sources = {
    '.fixbook/playbooks/a-prompt.md': 'Try\n${{ vars.‸atempt }}\n',
    main: `
      vars: { attempt: 0 }
      templates: { prompt: { file: a-prompt.md } }
      start: a
      states:
        a: { do: t.count, next: b }
        b: { do: t.send, ‸wiht: { ‸txet: "\${{ templates.prompt }}" }, next: c }
        c:
          call: sub
          next:
            big: { when: steps.a.‸cuont > 1, to: ‸dnoe }
            odd: { when: "1 ‸= 2", to: done }
            rest: { to: done }
        done: { outcome: pass, exit: ‸one }`,
    sub: withStates('a: { do: ‸t.sned, next: done }'),
  };
  const problems = await expectProblems(sources, [
    ['unknown-var', '"attempt"'],
    ['unknown-key', '"with"'],
    ['unknown-input', '"text"'],
    ['unknown-field', '"count"'],
    ['unknown-state', '"done"'],
    ['expression-syntax', '=='],
    ['wrong-type', 'exit code'],
    ['unknown-action', '"t.send"'],
  ]);
  expect(problems[0].excerpt).toBe('2 | ${{ vars.atempt }}\n  |          ^^^^^^');
  expect(await run(sources)).toMatchObject({ outcome: 'error', exit: 2, run: null, calls: [] });
});

test.each([
  ['when: true as the fallback', 'a: { next: { always: { when: true, to: done } } }', ''],
  ['a cleanup that just ends', 'a: { next: done }\ntidy: { do: t.count }', 'finally: tidy'],
  ['a nullable input', 'a: { next: done }', 'inputs: { n: { type: [string, null], default: null } }'],
  [
    'data for a script in env',
    'a: { do: shell.run, with: { script: echo "$ID", env: { ID: "${{ run.id }}" } }, next: done }',
    '',
  ],
])('%s is no mistake', async (_, states, sections) => {
  await expectProblems(withStates(states, sections), []);
});

test("rules that cover a call's outcomes need no fallback", async () => {
  const sub = withStates('a: { do: t.fail, on_error: b, next: done }\nb: { outcome: fail }');
  const caller = (more) =>
    withStates(`a: { call: sub, next: { ok: { when: result.outcome == 'pass', to: done }${more} } }`);
  await expectProblems({ sub, main: caller(', bad: { when: "result.outcome in [\'fail\']", to: done }') }, []);
  await expectProblems({ sub, main: caller('').replace('a: {', '‸a: {') }, [['no-fallback', 'no "when"']]);
});

test("a state may have a plugin's name, so that a new plugin breaks no playbook", async () => {
  const playbook = withStates(
    'a: { next: install }\ninstall: { next: { run: { to: t } } }\nt: { do: t.count, next: done }',
  );
  await expectProblems(playbook, []);
  expect((await run(playbook)).outcome).toBe('pass');
});
