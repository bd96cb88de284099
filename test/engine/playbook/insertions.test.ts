import { describe, expect, it } from 'vitest';
import { expectProblems, problemsOf, run } from '../../support/playbook.js';

const base = `
  inputs: { red: { type: boolean, default: false } }
  vars: { notes: [] }
  start: verify
  states:
    verify:
      do: t.count
      next:
        red: { when: inputs.red, to: failed }
        green: { to: commit }
    commit:
      steps:
        - { name: stage, do: t.echo, with: { value: all }, say: "Staged \${{ result.value }}." }
        - { name: note, append: { notes: base } }
      on_error: done
      next: done
    done: { outcome: pass, outputs: { notes: "\${{ vars.notes }}" } }
    failed: { outcome: fail }
  invariants:
    only-green: { before: commit, require: verify.green, since: t.send }
`;
const over = (changes) => ({ base, main: `extends: base\n${changes}` });

describe('insertion points', () => {
  it('add up over several overrides, the weakest first', async () => {
    const { said } = await run({
      base,
      team: 'extends: base\nbefore: { commit: [{ name: audit, say: Team. }] }\nafter: { commit: [{ say: Team after. }] }',
      main: 'extends: team\nbefore: { commit: [{ say: Mine. }] }\nafter: { audit: [{ say: Audited. }] }',
    });
    expect(said).toEqual(['Team.', 'Audited.', 'Mine.', 'Staged all.', 'Team after.']);
  });

  it('follow every rule, or one, and keep what the prover knows of each', async () => {
    const files = over(`after:
      verify: [{ name: tell, do: t.echo, with: { value: "\${{ steps.verify.count }}" } }, { say: "\${{ steps.tell.value }}" }]
      verify.red: [{ say: Red. }]`);
    expect(await problemsOf(files)).toEqual([]);
    const [green, red] = [await run(files), await run(files, { inputs: { red: true } })];
    expect([green.outcome, green.said]).toEqual(['pass', ['2', 'Staged all.']]);
    expect([red.outcome, red.said]).toEqual(['fail', ['Red.', '2']]);
    expect(red.path).toEqual(['verify.red', 'verify:red:after:1', 'tell', 'verify:after:2', 'failed']);
  });

  it("can stop a run, and their failure is not the state's to forgive", async () => {
    const gated = await run(over('before: { commit: [{ if: "!inputs.red", outcome: refused, exit: 1 }] }'));
    expect([gated.outcome, gated.said]).toEqual(['refused', []]);
    expect((await run(over('before: { commit: [{ do: t.fail }] }'))).error.code).toBe('boom');
  });

  it('are skipped with their state', async () => {
    const changes =
      'states: { commit: { if: inputs.red } }\nbefore: { commit: [{ say: A. }] }\nafter: { commit: [{ say: B. }] }';
    expect(await run(over(changes))).toMatchObject({ outcome: 'pass', said: [] });
  });

  it('are held to the invariants', async () => {
    const problems = await problemsOf(over('before: { commit: [{ do: t.send, with: { text: x } }] }'));
    expect(problems).toMatchObject([{ code: 'invariant-broken', file: '.fixbook/playbooks/main.yaml' }]);
  });

  it('cannot be gone to where they follow several rules', async () => {
    await expectProblems(over('after: { verify: [{ name: tell }] }\nstates: { commit: { on_error: ‸tell } }'), [
      ['unknown-state', '"state.rule"'],
    ]);
  });

  it('must name a state or a rule that leads on', async () => {
    await expectProblems(over('before: { ‸comit: [] }\nafter: { ‸verify.gren: [], ‸done: [] }'), [
      ['unknown-state', 'commit'],
      ['unknown-rule', 'green'],
      ['misplaced-key', '"before"'],
    ]);
  });
});

describe('an override of a step with a name', () => {
  it('changes it, reroutes it or removes it, as it would a state', async () => {
    expect((await run(over('states: { stage: { with: { value: some } } }'))).said).toEqual(['Staged some.']);
    expect((await run(over('states: { stage: null }'))).said).toEqual([]);
    const detour = await run(over('states: { stage: { next: mine }, mine: { say: Mine., next: note } }'));
    expect([detour.said, detour.outputs]).toEqual([['Staged all.', 'Mine.'], { notes: ['base'] }]);
    const rules = 'states: { stage: { next: { stop: { when: inputs.red, to: failed }, default: { say: On. } } } }';
    expect((await run(over(rules))).said).toEqual(['Staged all.', 'On.']);
  });

  it('sets, or stops setting, a var that the step appends to', async () => {
    expect((await run(over('states: { note: { set: { notes: [mine] } } }'))).outputs).toEqual({ notes: ['mine'] });
    expect((await run(over('states: { note: { set: { notes: null } } }'))).outputs).toEqual({ notes: [] });
    expect((await run(over('states: { note: { set: null } }'))).outputs).toEqual({ notes: [] });
  });

  it("lets its failure past the state's on_error with null", async () => {
    const failing = (more) => run(over(`states: { stage: { do: t.fail, with: null, say: null${more} } }`));
    expect((await failing('')).outcome).toBe('pass');
    expect((await failing(', on_error: null')).error.code).toBe('boom');
  });
});

it('an override that replaces the fallback still runs when the base has gained a rule before it', async () => {
  const files = over(
    'states: { verify: { next: { green: null, mine: { before: red, to: failed } } } }\nwaive: { only-green: unused }',
  );
  expect((await problemsOf(files)).filter(({ code }) => code === 'rule-after-fallback')).toMatchObject([
    { severity: 'warning' },
  ]);
  expect((await run(files)).path).toEqual(['verify.mine', 'failed']);
});

describe("an override of a state's on_error", () => {
  const phased = `
    start: a
    phases:
      work:
        on_error: rescued
        states:
          a: { do: t.count, next: b }
          b: { do: t.fail, on_error: failed, next: done }
    states:
      done: { outcome: pass }
      failed: { outcome: fail }
      rescued: { outcome: rescued }
  `;
  const changed = (changes) => run({ base: phased, main: `extends: base\nstates: { ${changes} }` });

  it("leaves none with null, not even the phase's", async () => {
    expect((await changed('a: { do: t.fail }')).outcome).toBe('rescued');
    expect((await changed('a: { do: t.fail, on_error: null }')).error.code).toBe('boom');
    expect((await changed('b: { on_error: null }')).error.code).toBe('boom');
    expect((await changed('b: { do: null, next: null, on_error: null, outcome: over }')).outcome).toBe('over');
  });

  it('keeps where it leads when it only adds to it', async () => {
    expect(await changed('b: { on_error: { say: Oh. } }')).toMatchObject({ outcome: 'fail', said: ['Oh.'] });
  });
});

it('an override replaces a `say` whole, with its `if`', async () => {
  const quiet = 'start: a\nstates: { a: { say: { if: run.dry_run, text: Dry. }, outcome: pass } }';
  const { message } = await run({ base: quiet, main: 'extends: base\nstates: { a: { say: { text: Always. } } }' });
  expect(message).toBe('Always.');
});

it('a mistake in a file that an override brings in is reported there', async () => {
  await expectProblems(
    {
      ...over(`schema: { vars: { notes: list<Note> } }
templates: { hello: { file: hello.md } }
before: { commit: [{ call: part, say: "\${{ templates.hello }}" }] }`),
      '.fixbook/playbooks/hello.md': '${{ vars.‸ntoes }}',
      part: 'start: a\nstates: { a: { do: ‸t.cuont, next: b }, b: { outcome: pass } }',
      '.fixbook/playbooks/types/team.yaml': 'Note: ‸strng',
    },
    [
      ['unknown-var', 'notes'],
      ['unknown-action', 't.count'],
      ['wrong-value', 'string'],
    ],
  );
});
