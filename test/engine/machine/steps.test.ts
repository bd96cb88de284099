import { describe, expect, it } from 'vitest';
import { expectProblems, problemsOf, run, withStates } from '../../support/playbook.js';

const texts = ({ calls }) => calls.map(({ text }) => text).filter(Boolean);

describe('steps', () => {
  it("run in turn, and give the state the last one's result", async () => {
    const { path, said } = await run(
      withStates(`
        a:
          steps:
            - { name: first, do: t.echo, with: { value: 1 } }
            - { do: t.echo, with: { value: "\${{ steps.first.value + 1 }}" } }
          say: \${{ result.value }} and \${{ steps.a.value }}
          next:
            two: { when: result.value == 2, to: done }
            other: { to: a }
      `),
    );
    expect(path).toEqual(['first', 'a:2', 'a.two', 'done']);
    expect(said).toEqual(['2 and 2']);
  });

  it("come before the state's own action, which then gives the result", async () => {
    const { said } = await run(
      withStates('a: { steps: [{ say: First. }], do: t.count, say: "${{ result.text }}", next: done }'),
    );
    expect(said).toEqual(['First.', 'two']);
  });

  it('give that result to an outcome too', async () => {
    const ending = (field) =>
      `start: a\nstates:\n  a: { steps: [{ do: t.echo, with: { value: 1 } }], outcome: pass, outputs: { n: "\${{ result.${field} }}" } }`;
    expect((await run(ending('value'))).outputs).toEqual({ n: 1 });
    await expectProblems(ending('‸valeu'), [['unknown-field', '"value"']]);
  });

  it('are repeated only as a call, which the hint says', () =>
    expectProblems(withStates('a: { steps: [{ say: Hi. }], ‸retry: { times: 2, errors: true }, next: done }'), [
      ['misplaced-key', 'put it on the "call"'],
    ]));

  it('leave early by a rule or an outcome, and go on by a rule with no "to"', async () => {
    const playbook = withStates(
      `
        a:
          steps:
            - next:
                away: { when: inputs.n == 1, to: done }
                noted: { when: inputs.n == 2, say: Noted. }
            - { if: inputs.n == 3, outcome: three, exit: 4 }
            - { say: Last. }
          outcome: through
      `,
      'inputs: { n: { type: integer, required: true } }',
    );
    const ends = await Promise.all([1, 2, 3, 4].map((n) => run(playbook, { inputs: { n } })));
    expect(ends.map(({ outcome, said }) => [outcome, ...said])).toEqual([
      ['pass'],
      ['through', 'Noted.', 'Last.'],
      ['three'],
      ['through', 'Last.'],
    ]);
  });

  it('can be nested under one "if", and be gone to by name', async () => {
    const { said } = await run(
      withStates(
        `
        a:
          steps:
            - { say: Once. }
            - { name: again, set: { n: "\${{ vars.n + 1 }}" } }
            - if: vars.n == 1
              steps: [{ say: One. }, { say: Only one. }]
          next:
            more: { when: vars.n < 2, to: again }
            enough: { to: done }
        `,
        'vars: { n: 0 }',
      ),
    );
    expect(said).toEqual(['Once.', 'One.', 'Only one.']);
  });

  it("report a mistake at its place, the last result's type too", async () => {
    await expectProblems(
      withStates(`
        a:
          steps:
            - { name: ‸done, say: Hello. }
            - { ‸sya: Hello. }
            - { do: t.count }
          say: \${{ result.‸cuont }}
          next: done
      `),
      [
        ['duplicate-key', 'Choose another'],
        ['unknown-key', 'say'],
        ['unknown-field', 'count'],
      ],
    );
    await expectProblems(withStates('‸a: { steps: [{ next: done }], next: done }'), [['unreachable-state', '"if"']]);
    await expectProblems(withStates('a: { next: done }\n‸b: { steps: [{ name: c }], next: done }'), [
      ['unreachable-state', 'Lead a rule'],
    ]);
  });

  it('begin their state, for an invariant, with the first and finish it with the last', async () => {
    const playbook = (invariant) =>
      withStates(
        `
        a: { steps: [{ do: t.count }, { do: t.send, with: { text: x }, set: { sent: true } }], next: done }
        `,
        `vars: { sent: false }\ninvariants: { i: ${invariant} }`,
      );
    const codes = async (invariant) => (await problemsOf(playbook(invariant))).map(({ code }) => code);
    expect(await codes('{ before: a, require: t.count }')).toEqual(['invariant-broken']);
    expect(await codes('{ before: t.send, require: a }')).toEqual(['invariant-broken']);
    expect(await codes('{ before: done, require: t.count, since: a }')).toEqual([]);
    expect((await run(playbook('{ before: a, assert: "!vars.sent" }'))).outcome).toBe('pass');
    const broken = await run(playbook('{ before: a, assert: vars.sent }'));
    expect([broken.error?.code, broken.calls]).toEqual(['invariant-violated', []]);
  });
});

describe('a move from outside to a later step', () => {
  const playbook = (invariant, way = 'next: second') =>
    withStates(
      `
      a: { do: t.fail, with: { unless: "\${{ !inputs.fails }}" }, ${way} }
      b: { steps: [{ say: First. }, { name: second, do: t.send, with: { text: x } }], next: done }
      c: { do: t.count, next: b }
      `,
      `inputs: { fails: { type: boolean, default: false } }\ninvariants: { i: ${invariant} }`,
    );
  const ways = ['next: second, on_error: c', 'next: c, on_error: second', 'next: c, on_error: { to: second }'];

  it.each(ways)('begins its state for the prover (%s)', async (way) => {
    expect(await problemsOf(playbook('{ before: b, require: c }', way))).toMatchObject([
      { code: 'invariant-broken', message: expect.stringContaining('b, entered midway') },
    ]);
  });

  it('meets its assertion, and then takes only the steps that are left', async () => {
    const held = await run(playbook('{ before: b, assert: "true" }', ways[0]));
    expect([held.outcome, held.said, texts(held)]).toEqual(['pass', [], ['x']]);
    const broken = await run(playbook('{ before: b, assert: has(steps.c) }', ways[0]));
    expect([broken.error?.code, texts(broken)]).toEqual(['invariant-violated', []]);
  });

  it('is not one between two steps of the same state', async () => {
    const states = `
      a: { do: t.count, next: b }
      b:
        steps:
          - next: { past: { when: run.dry_run, to: third } }
          - { say: Second. }
          - { name: third }
        next: done
    `;
    expect(await problemsOf(withStates(states, 'invariants: { i: { before: b, require: a, since: b } }'))).toEqual([]);
  });
});

it('a state whose step fails has no result, not even that of its last visit', async () => {
  const states = `
    a:
      steps: [{ do: t.fail, with: { unless: "\${{ vars.n == 0 }}" } }, { do: t.count }]
      on_error: b
      next: b
    b:
      set: { n: "\${{ vars.n + 1 }}" }
      say: \${{ has(steps.a) }}
      next: { again: { when: vars.n < 2, to: a }, on: { to: done } }
  `;
  expect((await run(withStates(states, 'vars: { n: 0 }'))).said).toEqual(['true', 'false']);
});

it('a problem names a step as its author would', async () => {
  const states = `
    a:
      steps:
        - { with: { x: 1 } }
        - { name: count, if: run.dry_run, do: t.count }
        - { say: "\${{ steps.count.text }} \${{ steps.nothing }}" }
      next: done
  `;
  expect((await problemsOf(withStates(states))).map(({ message, hint }) => `${message} ${hint}`)).toEqual([
    expect.stringContaining('"with" does nothing in step 1 of a.'),
    expect.stringContaining('on this path: a, step 1 → count (skipped) → a, step 3.'),
    expect.stringContaining('Choose from: count, a'),
  ]);
});

it.each([
  'a: { do: t.count, retry: { times: ‸true, until: result.ok }, next: done }',
  'a: { do: t.count, retry: { times: 2, until: result.ok, feedback: ‸5 }, next: done }',
  'a: { do: t.count, with: ‸5, next: done }',
  'a: { branches: { one: ‸5 }, next: done }',
  'a: { steps: [{ do: t.fail }], on_error: { to: ‸5 }, outcome: over }\nb: { next: done }',
])('a value of the wrong shape is one problem: %s', async (states) => {
  await expectProblems(withStates(states), [['wrong-type', '']]);
});

describe('if', () => {
  it('skips a state, with its effects, and forgets its earlier result', async () => {
    const { said, calls } = await run(
      withStates(
        `
        a: { if: vars.n == 0, do: t.count, say: Counted., next: b }
        b:
          say: \${{ has(steps.a) }}
          set: { n: "\${{ vars.n + 1 }}" }
          next: { again: { when: vars.n < 2, to: a }, on: { to: done } }
        `,
        'vars: { n: 0 }',
      ),
    );
    expect([said, calls.length]).toEqual([['Counted.', 'true', 'false'], 1]);
  });

  it('is checked: a skipped result cannot be read, and there must be somewhere to go', async () => {
    await expectProblems(
      withStates('a: { if: run.dry_run, do: t.count, next: b }\nb: { say: "${{ ‸steps.a.count }}", next: done }'),
      [['skipped-step', 'has(steps.a)']],
    );
    await expectProblems(withStates('a: { next: b }\nb: { ‸if: run.dry_run, outcome: x }'), [
      ['no-way-out', 'rule that leads here'],
    ]);
    const guarded = `
      a: { if: run.dry_run, do: t.count, next: b }
      b: { if: has(steps.a), say: "\${{ steps.a.count }}", next: done }
    `;
    expect(await problemsOf(withStates(guarded))).toEqual([]);
  });

  it('does not count as passing the state', async () => {
    const sections = 'invariants: { ‸counted: { before: done, require: a } }';
    await expectProblems(withStates('a: { if: run.dry_run, do: t.count, next: done }', sections), [
      ['invariant-broken', 'through a'],
    ]);
  });
});

describe('an inline on_error', () => {
  it('says, stores and goes on: from a step to the next, and from a state past its steps', async () => {
    const ran = await run(
      withStates(
        `
        a:
          steps:
            - { do: t.fail, on_error: { append: { codes: "\${{ error.code }}" } } }
            - { do: t.send, with: { text: second } }
            - { do: t.fail }
            - { do: t.send, with: { text: never } }
          on_error: { say: "\${{ error.message }} \${{ vars.codes }}" }
          next: b
        b: { do: t.fail, on_error: { to: failed }, next: done }
        failed: { outcome: fail }
        `,
        'vars: { codes: [] }',
      ),
    );
    expect([ran.outcome, texts(ran), ran.said]).toEqual(['fail', ['second'], ['It broke. ["boom"]']]);
  });
});

describe('append', () => {
  it("adds a value, a list's items, or for null nothing", async () => {
    const { outputs } = await run(
      withStates(
        `
        a:
          steps:
            - append: { all: one }
            - append: { all: [two, three] }
            - append: { all: null }
          next:
            only: { append: { all: "\${{ string(size(vars.all)) }}" }, to: b }
        b: { next: { skip: { when: run.dry_run, to: done }, on: { to: c } } }
        c: { outcome: pass, outputs: { all: "\${{ vars.all }}" } }
        `,
        'vars: { all: [] }',
      ),
    );
    expect(outputs.all).toEqual(['one', 'two', 'three', '3']);
  });

  it('is checked, and types the list', async () => {
    await expectProblems(
      withStates(
        `
        a: { append: { ‸n: 1, ‸lsit: 1, list: { path: a } }, next: b }
        b: { set: { list: [] }, append: { ‸list: [] }, say: "\${{ vars.list[0].‸pth }}", next: done }
        `,
        'vars: { n: 0, list: [] }',
      ),
      [
        ['wrong-type', '"set"'],
        ['unknown-var', 'list'],
        ['misplaced-key', 'Keep one'],
        ['unknown-field', 'path'],
      ],
    );
  });
});

describe('a table with match: all', () => {
  const tables = `
    tables:
      grade:
        big: { when: item.n > 10, then: { size: big }, append: { notes: Big. } }
        odd: { when: item.n % 2 == 1, append: { notes: Odd. } }
        both: { when: size(item.notes) == 2, then: { size: "\${{ item.size }} and odd" } }
  `;

  it('applies every rule that holds, each to what the last left, and needs no fallback', async () => {
    const states = `
      a:
        table: grade
        match: all
        each: "\${{ [11, 3, 2].map(n, {'n': n, 'size': '', 'notes': []}) }}"
        say: \${{ result.map(one, one.size + ':' + one.notes.join('')).join('|') }}
        next: done
    `;
    const { said, decisions } = await run(withStates(states, tables));
    expect(said).toEqual(['big and odd:Big.Odd.|:Odd.|:']);
    expect(decisions[0].table.tallies.map(({ rule, count }) => `${rule} ${count}`)).toEqual([
      'big 1',
      'odd 2',
      'both 1',
    ]);
  });

  it('still needs a fallback where the first match is taken', async () => {
    const states = "a: { table: grade, item: { n: 1, size: '', notes: [] }, next: done }";
    expect((await problemsOf(withStates(states, tables))).map(({ code }) => code)).toEqual(['no-fallback']);
  });
});
