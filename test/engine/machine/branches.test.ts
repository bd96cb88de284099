import { expect, test } from 'vitest';
import { defineAction, definePlugin } from '../../../runtime/index.js';
import { expectProblems, problemsOf, run, withStates } from '../../support/playbook.js';

const pluginOf = (run) =>
  definePlugin({
    name: 'my',
    actions: { act: defineAction({ description: '', effect: 'read', input: {}, output: {}, standIn: {}, run }) },
  });

test('branches run at once, more than ten of them too, and the result is a map in the order written', async () => {
  const names = [...'lkjihgfedcba'];
  const waiting = [];
  const meeting = pluginOf(
    (_, { stepKey }) =>
      new Promise((resolve) => {
        waiting.unshift(() => resolve({ key: stepKey.split(':')[1] }));
        if (waiting.length === names.length) for (const release of waiting) release();
      }),
  );
  const branches = names.map((name) => `${name}: { do: my.act }`).join(', ');
  const { said } = await run(
    withStates(`a: { branches: { ${branches} }, say: "\${{ toJson(result) }}", next: done }`),
    {
      plugins: [meeting],
    },
  );
  expect(said).toEqual([JSON.stringify(Object.fromEntries(names.map((name) => [name, { key: `1[${name}]` }])))]);
});

test('a branch can call, repeat, try again and be left out', async () => {
  const { said } = await run({
    main: withStates(`
      a:
        branches:
          called: { call: part }
          items: { do: t.echo, each: [1, 2], with: { value: "\${{ item }}" } }
          tried: { do: t.echo, with: { value: "\${{ retry.attempt }}" }, retry: { times: 3, until: result.value == 2 } }
          skipped: { if: run.dry_run, do: t.fail }
        say: \${{ toJson([result.called.outcome, result.items[1].value, result.tried.value, result.skipped]) }}
        next: done`),
    part: withStates('a: { next: done }'),
  });
  expect(said).toEqual(['["pass",2,2,null]']);
});

test("a branch's failure is handled once the others have finished", async () => {
  const order = [];
  const slow = pluginOf(() => new Promise((resolve) => setImmediate(() => resolve(void order.push('slow')))));
  await run(
    withStates(`
      a: { branches: { slow: { do: my.act }, bad: { do: t.fail } }, on_error: b, next: done }
      b: { say: "\${{ error.code }}", next: done }`),
    { plugins: [slow], onRecord: ({ said = [] }) => order.push(...said) },
  );
  expect(order).toEqual(['slow', 'boom']);
});

test("one branch's failure does not hide another's breach of an invariant", async () => {
  const { error } = await run(
    withStates(
      'a: { branches: { bad: { do: t.fail }, guarded: { do: t.echo } }, on_error: done, next: done }',
      'invariants: { never: { before: a.guarded, assert: run.dry_run } }',
    ),
  );
  expect(error.code).toBe('invariant-violated');
});

test('an override changes one branch, or one key of its retry, and removes another', async () => {
  const { calls } = await run({
    base: withStates(`
      a:
        branches:
          kept: { do: t.echo, with: { value: "\${{ retry.attempt }}" }, retry: { times: 1, until: result.value == 2 } }
          dropped: { do: t.fail }
        next: done`),
    main: 'extends: base\nstates: { a: { branches: { kept: { retry: { times: 2 } }, dropped: null } } }',
  });
  expect(calls).toEqual([{ value: 1 }, { value: 2 }]);
});

test('mistakes are found before the run', async () => {
  await expectProblems(
    withStates(`
      a: { branches: { ‸idle: {} }, next: b }
      b: { branches: { one: { do: t.count } }, say: "\${{ result.‸onee }} \${{ result.one.‸okk }}", next: c }
      c: { branches: { one: { do: t.count, with: { ‸limitt: 1 } } }, next: { ‸one: { to: d } } }
      d: { branches: { one: { call: ‸nowhere } }, next: done }`),
    [
      ['missing-key', '"do" or "call"'],
      ['unknown-field', 'one'],
      ['unknown-field', 'ok'],
      ['unknown-input', 'limit'],
      ['reserved-name', 'Rename'],
      ['unknown-playbook', ''],
    ],
  );
});

const EDIT = '{ do: agent.edit, with: { prompt: Mend it. } }';

test.for([
  [EDIT, EDIT, true],
  ['{ call: edits }', '{ do: shell.run, with: { argv: [make] } }', true],
  ['{ call: edits }', '{ call: edits, isolate: true }', true],
  ['{ call: edits, isolate: true }', '{ call: edits, isolate: true }', false],
  [EDIT, '{ do: shell.run, with: { argv: [ls], read_only: true } }', false],
])('%s beside %s would edit one tree: %s', async ([one, other, clashes]) => {
  const problems = await problemsOf({
    main: withStates(`a: { branches: { one: ${one}, other: ${other} }, next: done }`),
    edits: withStates('a: { do: agent.edit, with: { prompt: Mend it. }, next: done }'),
  });
  expect(problems.map(({ code }) => code)).toEqual(clashes ? ['parallel-edits'] : []);
});

test.for([
  ['x: { do: t.count }, y: { do: t.fail }', true],
  ['x: { do: t.count, if: run.dry_run }, y: { do: t.fail }', false],
  ['x: { do: t.echo }, y: { do: t.count }', false],
  ['x: { do: t.count }, y: { do: t.send, with: { text: hi } }', false],
  ['x: { call: whole }, y: { do: t.count }', true],
  ['x: { call: whole }, y: { call: whole }', false],
  ['x: { call: whole, isolate: true }, y: { call: whole, isolate: true }', true],
])('in any order of %s, what is sent was counted since its last change: %s', async ([branches, holds]) => {
  const sending = '{ do: t.send, with: { text: hi }, next: done }';
  const problems = await problemsOf({
    main: withStates(
      `a: { branches: { ${branches} }, next: b }\nb: ${sending}`,
      'invariants: { counted: { before: t.send, require: t.count, since: t.echo } }',
    ),
    whole: withStates(`a: { do: t.echo, next: b }\nb: { do: t.count, next: c }\nc: ${sending}`),
  });
  expect(problems.map(({ code }) => code)).toEqual(holds ? [] : ['invariant-broken']);
});
