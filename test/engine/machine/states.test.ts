import { expect, test } from 'vitest';
import { defineAction, definePlugin, resumeRun, runPlaybook } from '../../../runtime/index.js';
import { projectWith, run, withStates } from '../../support/playbook.js';

const returning = (outputs) => `end: { outcome: end, outputs: { value: "\${{ ${outputs} }}" } }`;
const playbook = (states, sections) => withStates(states, sections).replace('  done: { outcome: pass }\n', '');
const pluginOf = (run) =>
  definePlugin({
    name: 'my',
    actions: { act: defineAction({ description: '', effect: 'read', input: {}, output: {}, standIn: {}, run }) },
  });

test("a state's set and say come after its work and before its rules, and a set computes all before it stores", async () => {
  const { said, outputs } = await run(
    playbook(
      `
      a:
        do: t.count
        set: { x: "\${{ vars.y + result.count }}", y: "\${{ vars.x }}" }
        say: state \${{ vars.x }}
        next:
          new: { when: vars.x == 12, set: { x: 0 }, say: "rule \${{ vars.x }}", to: end }
          old: { to: end }
      ${returning('vars')}`,
      'vars: { x: 1, y: 10 }',
    ),
  );
  expect([said, outputs.value]).toEqual([['state 12', 'rule 0'], { x: 0, y: 1 }]);
});

test('an outcome gives its exit code, message and outputs', async () => {
  const result = await run(playbook('a: { outcome: partial, exit: 1, say: "${{ 1 + 1 }} left", outputs: { n: 2 } }'));
  expect(result).toMatchObject({ outcome: 'partial', exit: 1, message: '2 left', outputs: { n: 2 }, said: [] });
});

test('an optional input that is not given is absent, and a required one stops the run from starting', async () => {
  const main = playbook(
    `a: { next: end }\n${returning('inputs')}`,
    'inputs: { a: { required: true }, b: { default: 2 }, c: {} }',
  );
  expect((await run(main, { inputs: { a: 1 } })).outputs.value).toEqual({ a: 1, b: 2 });
  expect(await run(main)).toMatchObject({ exit: 2, run: null, error: { code: 'bad-input' } });
});

test('each gives a list, runs its rules once, and stops at until', async () => {
  const each = (more) =>
    playbook(
      `a: { do: t.echo, ${more}, with: { value: "\${{ item }}" }, next: end }\n${returning('steps.a.map(r, r.value)')}`,
    );
  expect(await run(each('each: [1, 2, 3]'))).toMatchObject({ path: ['a', 'end'], outputs: { value: [1, 2, 3] } });
  expect((await run(each('each: [1, 2, 3], until: result.value == 2'))).outputs.value).toEqual([1, 2]);
  expect((await run(each('each: []'))).outputs.value).toEqual([]);
});

test('parallel runs so many at once, and keeps the results in order', async () => {
  let [running, most] = [0, 0];
  const plugin = pluginOf(async ({ turns }) => {
    most = Math.max(most, ++running);
    for (let turn = 0; turn < turns; turn += 1) await new Promise(setImmediate);
    running -= 1;
    return { turns };
  });
  const main = playbook(
    `a: { do: my.act, each: [9, 1, 5, 1], parallel: 2, with: { turns: "\${{ item }}" }, next: end }\n${returning('steps.a.map(r, r.turns)')}`,
  );
  expect([(await run(main, { plugins: [plugin] })).outputs.value, most]).toEqual([[9, 1, 5, 1], 2]);
});

test("an item's failure is the state's, and later items do not start", async () => {
  const { calls, outputs } = await run(
    playbook(
      `a: { do: t.fail, each: [true, false, true], with: { unless: "\${{ item }}" }, on_error: end, next: a }\n${returning('error')}`,
    ),
  );
  expect([calls.length, outputs.value]).toEqual([2, { code: 'boom', message: 'It broke.', hint: 'Mend it.' }]);
});

test("a table merges the first matching rule's then into each item", async () => {
  const { outputs } = await run(
    playbook(
      `a: { table: sizes, each: [{ n: 9 }, { n: 1, size: x }, { n: 5 }, { n: 7 }], next: end }\n${returning('steps.a')}`,
      'tables: { sizes: { big: { when: item.n > 5, then: { size: "big ${{ item.n }}" } }, some: { when: item.n > 1 }, rest: { then: { size: small } } } }',
    ),
  );
  expect(outputs.value).toEqual([{ n: 9, size: 'big 9' }, { n: 1, size: 'small' }, { n: 5 }, { n: 7, size: 'big 7' }]);
});

test('a call has its own vars, works in the folder given, and returns its outcome, outputs and message', async () => {
  const { outputs } = await run({
    'pkg/note.txt': 'inside',
    sub: `
      inputs: { path: { type: string, required: true } }
      vars: { n: 5 }
      start: a
      states:
        a: { do: file.read, with: { path: "\${{ inputs.path }}" }, set: { n: 6 }, next: b }
        b: { outcome: fail, exit: 1, say: It went wrong., outputs: { text: "\${{ steps.a.text }}" } }`,
    main: playbook(
      `a: { call: sub, in: pkg, with: { path: note.txt }, next: end }\n${returning('[vars.n, steps.a]')}`,
      'vars: { n: 1 }',
    ),
  });
  expect(outputs.value).toEqual([1, { outcome: 'fail', outputs: { text: 'inside' }, message: 'It went wrong.' }]);
});

test.each([true, false])('approve pauses, and its result is the answer %s', async (approve) => {
  const { root } = projectWith(playbook(`a: { approve: Go on?, next: end }\n${returning('steps.a.approved')}`));
  const paused = await runPlaybook('main', { cwd: root });
  expect(paused).toMatchObject({ outcome: 'paused', exit: 3 });
  expect((await resumeRun(paused.run, { cwd: root, approve })).outputs).toEqual({ value: approve });
});

test('finally runs only after an uncaught failure, and the run still ends in that error', async () => {
  const main = (first) =>
    withStates(`a: { ${first}, next: done }\ntidy: { say: "tidy \${{ error.code }}", next: done }`, 'finally: tidy');
  expect(await run(main('do: t.count'))).toMatchObject({ outcome: 'pass', said: [] });
  expect(await run(main('do: t.fail, on_error: done'))).toMatchObject({ outcome: 'pass', said: [] });
  expect(await run(main('do: t.fail'))).toMatchObject({
    outcome: 'error',
    exit: 2,
    message: 'It broke.',
    said: ['tidy boom'],
  });
});

test("a called playbook cleans up first, even if that fails, and then its failure is the caller's to catch", async () => {
  const { path, outputs } = await run({
    sub: withStates('a: { do: t.fail, next: done }\ntidy: { say: "${{ 1 / 0 }}" }', 'finally: tidy'),
    main: playbook(`a: { call: sub, on_error: end, next: a }\n${returning('error.code')}`),
  });
  expect([path, outputs.value]).toEqual([['a', 'tidy', 'a', 'end'], 'boom']);
});

test('a fact that is missing or of the wrong type is an error at its place, never false', async () => {
  const main = withStates(
    'a:\n  do: t.echo\n  with: { value: { n: x } }\n  next:\n    one: { when: "WHEN", to: done }\n    two: { to: done }',
  );
  for (const [when, code] of [
    ['result.value.m > 1', 'missing-fact'],
    ['result.value.n > 1', 'wrong-type'],
    ['result.value.n', 'wrong-type'],
  ]) {
    const { outcome, error } = await run(main.replace('WHEN', when));
    expect([outcome, error.problems]).toMatchObject(['error', [{ code, line: 7, column: 21 }]]);
  }
});

test('conditions and templates are evaluated where they are used, and data is never evaluated again', async () => {
  const { said } = await run(
    withStates(
      'a: { say: "${{ templates.line(inputs.text) }}", next: { on: { set: { n: 1 }, say: "${{ templates.line(2) }}", to: done } } }',
      `
      inputs: { text: { required: true } }
      vars: { n: 0 }
      conditions: { begun: vars.n > 0 }
      templates: { line: { params: [x], text: "\${{ x }} \${{ conditions.begun }}" } }`,
    ),
    { inputs: { text: '${{ run.id }}' } },
  );
  expect(said).toEqual(['${{ run.id }} false', '2 true']);
});

test('a dry run that loops on stand-ins is stopped', async () => {
  const main = withStates('a: { next: { out: { when: "!run.dry_run", to: done }, again: { to: a } } }');
  expect(await run(main, { dryRun: true })).toMatchObject({ exit: 2, error: { code: 'too-many-steps' } });
});
