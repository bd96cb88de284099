import { describe, expect, test } from 'vitest';
import { loadPlaybook, resumeRun, runPlaybook } from '../../../runtime/index.js';
import { expectProblems, problemsOf, projectWith, run, testPlugin, withStates } from '../../support/playbook.js';

const saying = (expression, sections) => withStates(`a: { say: "\${{ ${expression} }}", next: done }`, sections);
const idle = (sections) => withStates('a: { next: done }', sections);
const severities = async (sources, name) =>
  (await problemsOf(sources, name)).map(({ severity, code }) => `${severity} ${code}`);

describe('writing a type', () => {
  test.for([
    ['‸strng', 'wrong-value', '"string"'],
    ['list<‸Diagnostc>', 'wrong-value', '"Diagnostic"'],
    ['Diagnostic‸[]', 'wrong-value', 'list<Diagnostic>'],
    ['‸[each, once]', 'wrong-value', 'each | once'],
    ['‸strng | integer', 'wrong-value', '"string"'],
    ['‸set<string>', 'wrong-value', 'list'],
    ['result<‸t.cuont>', 'unknown-action', '"t.count"'],
    ['result<t.count>.‸fils', 'unknown-field', '"files"'],
    ['outputs<‸helth-fix>', 'unknown-playbook', '"health-fix"'],
    ['outputs<‸still-measured>.chnges', 'unknown-field', '"changes"'],
    ['{ type: string, ‸file: string }', 'unknown-key', '"properties"'],
  ])('%s is refused', ([type, ...problem]) =>
    expectProblems(idle(`vars: { x: null }\nschema:\n  vars:\n    x: ${type}`), [problem]),
  );

  test('a type cannot use itself, or be that of nothing', () =>
    expectProblems(
      idle('vars: { tree: null }\ntypes: { Tree: { kids: list<‸Tree> } }\nschema: { vars: { ‸tre: Tree } }'),
      [
        ['circular-type', 'any'],
        ['unknown-var', '"tree"'],
      ],
    ));

  test.for([
    ['{ path: string }', 'vars.x.‸pth'],
    ['list<Diagnostic>', 'vars.x.map(d, d.‸mesage)'],
    ['map<Mine>', "vars.x['a'].‸banana"],
    ['{ type: Diagnostic, properties: { owner: string } }', 'vars.x.owner + vars.x.file + vars.x.‸ownr'],
    ['item<result<t.count>.files>', 'vars.x.‸pth'],
    ['outputs<still-measured>', 'vars.x.‸chnges'],
    ['Shared', 'vars.x.inner.‸nme'],
  ])('%s types what is read', ([type, expression]) =>
    expectProblems(
      {
        main: saying(expression, `vars: { x: null }\ntypes: { Mine: { n: number } }\nschema:\n  vars:\n    x: ${type}`),
        '.fixbook/playbooks/types/team.yaml': 'Shared: { inner: Mine }\nMine: { name: string }',
      },
      [['unknown-field', '']],
    ),
  );

  test("a project's type does not change a built-in playbook's", async () => {
    const sources = {
      '.fixbook/playbooks/types/mine.yaml': 'Measurement: string',
      'health-fix': 'extends: health-fix',
    };
    expect(await problemsOf(sources, 'health-fix')).toEqual([]);
  });

  test('outputs that rest on themselves must be declared', async () => {
    const main = (schema) =>
      `inputs: { last: outputs<main> }\n${schema}\nstart: a\nstates: { a: { outcome: pass, outputs: { total: "\${{ inputs.?last.totl }}" } } }`;
    expect(await severities(main(''))).toEqual(['warning circular-type']);
    expect(await severities(main('schema: { outputs: { total: number } }'))).toEqual(['error unknown-field']);
  });
});

describe('vars and outputs', () => {
  const sections =
    'vars: { at: null, all: [] }\ntypes: { At: { file: string!, kind: old | new } }\nschema: { vars: { at: At, all: list<At> } }';

  test.for([
    ['set: { at: ‸3 }', 'wrong-type'],
    ['set: { at: { file: a, ‸knd: old } }', 'unknown-field'],
    ['set: { ‸at: { kind: old } }', 'missing-field'],
    ['set: { at: { file: a, kind: ‸olde } }', 'wrong-value'],
    [`set: { at: ‸"\${{ {'file': 1} }}" }`, 'wrong-type'],
    [`set: { at: ‸"\${{ {'fle': 'a'} }}" }`, 'unknown-field'],
    ['append: { all: { file: ‸[a] } }', 'wrong-type'],
  ])('%s is refused', ([effect, code]) =>
    expectProblems(withStates(`a: { ${effect}, next: done }`, sections), [[code, '']]),
  );

  test('outputs are held to their type, and type the caller', () =>
    expectProblems(
      {
        main: withStates('a: { call: part, say: "${{ result.outputs.found.‸fle }}", next: done }'),
        part: 'schema: { outputs: { found: { file: string }, n: integer } }\nstart: a\nstates: { a: { outcome: pass, outputs: { found: null, n: ‸many } } }',
      },
      [
        ['unknown-field', '"file"'],
        ['wrong-type', ''],
      ],
    ));

  test('in an override of a built-in playbook a slip is an error, and what may be right a warning', async () => {
    const override = (state) => ({ 'health-fix': `extends: health-fix\nstates: { plan_round: ${state} }` });
    const check = (state) => severities(override(state), 'health-fix');
    expect(await check('{ say: "${{ size(vars.now.erors) }}" }')).toEqual(['error unknown-field']);
    expect(await check('{ say: "${{ vars.now.errors.map(d, d.owner) }}" }')).toEqual(['warning unknown-field']);
    expect(
      await check(`{ set: { now: "\${{ merge(vars.now, {'ranks': 1}) }}" }, say: "\${{ vars.now.ranks }}" }`),
    ).toEqual([]);
  });
});

describe('policy', () => {
  const part = (commit = 'own') =>
    idle(`
      policy: { commit: ${commit}, branch: null, rungs: [], limits: { files: 1, lines: 2 } }
      schema:
        policy:
          commit: own | all | none
          branch: string
          rungs: list<string>
          limits: { files: integer!, lines: auto | integer }`);
  const calling = (policy) => withStates(`a: { call: part, policy: { ${policy} }, next: done }`);

  test.for([
    ['the playbook', { main: part('‸nonee') }],
    ['an override', { main: 'extends: part\npolicy: { commit: ‸nonee }', part: part() }],
    ['the config', { main: part(), '.fixbook/config.yaml': 'policy: { main: { commit: ‸nonee } }' }],
    ['a call', { main: calling('commit: ‸nonee'), part: part() }],
    ['an expression', { main: calling(`commit: ‸"\${{ run.dry_run ? 'nonee' : 'own' }}"`), part: part() }],
    ['a comparison', { main: part().replace('a: {', `a: { if: ‸policy.commit == 'nonee',`) }],
  ])('a wrong choice is found in %s', ([, sources]) => expectProblems(sources, [['wrong-value', '"none"']]));

  test.for([
    [{ commit: 'nonee' }, 'wrong-value'],
    [{ branch: 3 }, 'wrong-type'],
    [{ rungs: [1] }, 'wrong-type'],
    [{ 'limits.fils': 3 }, 'unknown-policy'],
    [{ 'limits.lines': 'many' }, 'wrong-value'],
  ])('%j is refused from outside', ([policy, code]) =>
    expect(run(part(), { policy })).resolves.toMatchObject({ run: null, error: { code } }),
  );

  test('a type may allow more than the default is, and part of a map is merged', async () => {
    expect(await run(part(), { policy: { 'limits.lines': 'auto', branch: null } })).toMatchObject({ outcome: 'pass' });
  });

  test('a computed value is refused as it runs', async () => {
    const result = await run({ main: calling(`commit: "\${{ 'no' + 'pe' }}"`), part: part() });
    expect(result).toMatchObject({ outcome: 'error', message: expect.stringContaining('cannot be "nope"') });
  });

  test('an override of a built-in playbook may add a choice that its own rules test for', async () => {
    const override = (more) => ({ 'health-fix': `extends: health-fix\npolicy: { commit: squash }\n${more}` });
    expect(await severities(override(''), 'health-fix')).toEqual(['error wrong-value']);
    const rule = "states: { plan_round: { next: { mine: { when: policy.commit == 'squash', to: give_up } } } }";
    expect(await severities(override(rule), 'health-fix')).toEqual(['warning wrong-value']);
  });
});

describe('inputs', () => {
  const main = idle(`
    inputs:
      errors: list<Diagnostic>! # What to fix.
      mode: { type: fast | full, default: fast }`);

  test('a named type is written out as plain JSON Schema', async () => {
    const { playbook } = await loadPlaybook('main', { cwd: projectWith(main).root });
    expect(JSON.parse(JSON.stringify(playbook.inputSchema))).toMatchObject({
      required: ['errors'],
      properties: {
        errors: { type: 'array', description: 'What to fix.', items: { properties: { line: { type: 'integer' } } } },
        mode: { enum: ['fast', 'full'], default: 'fast' },
      },
    });
  });

  test('it is enforced as the run starts', async () => {
    expect(await run(main, { inputs: { errors: [{ file: 'a', mine: 1 }] } })).toMatchObject({ outcome: 'pass' });
    await expect(run(main, { inputs: { errors: [{ line: 'one' }] } })).resolves.toMatchObject({
      error: { code: 'bad-input' },
    });
  });

  test('an override that gives a default keeps the type', () =>
    expectProblems({ main: 'extends: part\ninputs: { n: { default: ‸x } }', part: idle('inputs: { n: integer }') }, [
      ['wrong-type', ''],
    ]));

  test('a paused run keeps the types that it began with', async () => {
    const types = '.fixbook/playbooks/types/team.yaml';
    const project = projectWith({
      main: withStates('a: { approve: "${{ inputs.at.file }}?", next: done }', 'inputs: { at: At! }'),
      [types]: 'At: { file: string }',
    });
    const options = { cwd: project.root, plugins: [testPlugin().plugin] };
    const paused = await runPlaybook('main', { ...options, inputs: { at: { file: 'a' } } });
    project.write({ [types]: 'Other: string' });
    expect(await resumeRun(paused.run, { ...options, approve: true })).toMatchObject({ outcome: 'pass' });
  });
});

describe('reply_schema', () => {
  const asking = (schema, read = 'result.ok', sections = '') =>
    withStates(
      `a: { do: agent.ask, with: { prompt: Well?, reply_schema: ${schema} }, say: "\${{ ${read} }}", next: done }`,
      sections,
    );
  const fine = '{ type: object, properties: { fine: { type: boolean } } }';

  test.for([
    ['{ type: ‸objekt }', 'wrong-value', '"object"'],
    ['{ type: ‸array }', 'wrong-value', 'type: object'],
    ['{ properties: { fine: ‸boolean } }', 'wrong-value', '{ type: boolean }'],
    ['{ properties: { fine: { required: ‸true } } }', 'wrong-value', 'required: [name]'],
    ['{ ‸propertys: {} }', 'unknown-key', '"properties"'],
    ['{ properties: { fine: {} }, required: [‸fien] }', 'unknown-field', '"fine"'],
  ])('%s is found before the run', ([schema, ...problem]) => expectProblems(asking(schema), [problem]));

  test('it types the reply, also from a template and with computed parts', async () => {
    const slip = [['unknown-field', '"fine"']];
    await expectProblems(asking(fine, 'result.reply.‸fien'), slip);
    await expectProblems(
      asking('"${{ templates.wanted }}"', 'result.reply.‸fien', `templates: { wanted: { value: ${fine} } }`),
      slip,
    );
    await expectProblems(asking(`{ properties: { fine: { enum: "\${{ ['a'] }}" } } }`, 'result.reply.‸fien'), slip);
  });

  test("it can be a type's name, in an action, a branch or a call", async () => {
    const types = 'types:\n  Verdict:\n    fine: boolean! # Not ${{ 1 }}.';
    const slip = [['unknown-field', '"fine"']];
    await expectProblems(asking('‸Verdikt', 'result.ok', types), [['wrong-value', '"Verdict"']]);
    await expectProblems(asking('Verdict', 'result.reply.‸fien', types), slip);
    const branch = '{ call: inspected-edit, with: { prompt: Go., reply_schema: Verdict } }';
    await expectProblems(
      withStates(`a: { branches: { b: ${branch} }, say: "\${{ result.b.outputs.reply.‸fien }}", next: done }`, types),
      slip,
    );
    const { outputs } = await runPlaybook('main', { cwd: projectWith(asking('Verdict', 'result.ok', types)).root });
    expect(outputs.reply_schema).toEqual({
      type: 'object',
      properties: { fine: { type: 'boolean', description: 'Not ${{ 1 }}.' } },
      required: ['fine'],
    });
  });

  test('a field that the schema allows but does not name is at most a warning', async () => {
    expect(await severities(asking(fine, 'result.reply.reason'))).toEqual(['warning unknown-field']);
    expect(await severities(asking(fine, 'result.reply.?reason'))).toEqual([]);
    expect(
      await severities(asking(fine.replace('{', '{ additionalProperties: false,'), 'result.reply.reason')),
    ).toEqual(['error unknown-field']);
  });

  test.each(['{}', '{ outputs: { reply: map<any> } }'])('it does so through a part with the schema %s', async (own) => {
    const part = `
      inputs: { wanted: map<any> }
      schema: ${own}
      start: a
      states:
        a: { do: agent.ask, with: { prompt: Well?, reply_schema: "\${{ inputs.?wanted }}" }, next: b }
        b: { outcome: pass, outputs: { reply: "\${{ steps.a.reply }}" } }`;
    const main = (schema, read) =>
      withStates(`a: { call: part, with: { wanted: ${schema} }, say: "\${{ ${read} }}", next: done }`);
    await expectProblems({ main: main(fine, 'result.outputs.reply.‸fien'), part }, [['unknown-field', '"fine"']]);
    await expectProblems({ main: main('{ type: ‸objekt }', '1'), part }, [['wrong-value', '"object"']]);
  });
});
