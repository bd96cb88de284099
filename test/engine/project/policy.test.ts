import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.js';
import { expectProblems, projectWith, run } from '../../support/playbook.js';

const showing = (policy) => `policy: ${policy}\nstart: a\nstates: { a: { outcome: pass, outputs: "\${{ policy }}" } }`;

test('policy comes from the playbook, its override, the caller, the config and --set, weakest first', async () => {
  const { outputs } = await run(
    {
      base: showing('{ a: playbook, b: playbook, c: playbook, d: playbook, e: playbook }'),
      sub: 'extends: base\npolicy: { b: override, c: override, d: override, e: override }',
      main: `
        start: a
        states:
          a: { call: sub, policy: { c: caller, d: caller, e: caller }, next: b }
          b: { outcome: pass, outputs: "\${{ steps.a.outputs }}" }`,
      '.fixbook/config.yaml': 'policy: { sub: { d: config, e: config } }',
    },
    { policy: { 'sub.e': 'set' } },
  );
  expect(outputs).toEqual({ a: 'playbook', b: 'override', c: 'caller', d: 'config', e: 'set' });
});

const main = `
  policy: { push: false, limits: { files: 1 }, tiers: { TS1: hard } }
  start: a
  states: { a: { outcome: pass, say: "\${{ policy.limits.files }} \${{ policy.tiers[?run.id] }}" } }`;

test.each([
  ['policy: { main: { ‸psuh: true } }', 'unknown-policy', '"push"'],
  ['policy: { main: { push: ‸yes } }', 'wrong-type', 'default is false'],
  ['policy: { main: { limits: { ‸fiels: 2 } } }', 'unknown-policy', '"files"'],
  ['policy: { ‸mian: { push: true } }', 'unknown-playbook', '"main"'],
  ['‸polcy: { main: { push: true } }', 'unknown-key', '"policy"'],
  ['budget: { usd: ‸"2.5" }', 'wrong-type', 'Leave out the quotes.'],
  ['budget: { time: ‸4 hours }', 'wrong-value', '4h'],
])('the config %s is refused at its place', async (config, code, hint) => {
  await expectProblems({ main, '.fixbook/config.yaml': config }, [[code, hint]]);
});

test.each(['', '# nothing\n', 'policy:\n  main:\nplugins:\n', 'policy: { main: { tiers: { TS2: easy } } }'])(
  'the config %j is accepted',
  async (config) => {
    await expectProblems({ main, '.fixbook/config.yaml': config }, []);
  },
);

test('policy under the name of a file whose playbook has another name is not silently dropped', async () => {
  const sources = {
    main: `playbook: other\n${showing('{ n: 1 }')}`,
    '.fixbook/config.yaml': 'policy: { ‸main: { n: 2 } }',
  };
  await expectProblems(sources, [['unknown-playbook', 'change its "playbook"']]);
});

test('--set reads a value by the type of its default, and text stays text', async () => {
  const project = projectWith(
    showing('{ max_n: 1, on: false, label: x, globs: [x], sizes: [1], more: [], any: null, map: { a: 1, b: 1 } }'),
  );
  const assignments = [
    'max-n=2',
    'on=true',
    'label=007',
    'globs=!a/**, 12',
    'sizes=1,2',
    'more=!b,*.ts',
    'any=fix: #1',
    'map.b=2',
  ];
  const { json } = await fixbook(project, ['run', 'main', '--json', ...assignments.flatMap((one) => ['--set', one])]);
  expect(json.outputs).toEqual({
    max_n: 2,
    on: true,
    label: '007',
    globs: ['!a/**', '12'],
    sizes: [1, 2],
    more: ['!b', '*.ts'],
    any: 'fix: #1',
    map: { a: 1, b: 2 },
  });
});

test.each([
  [{ psuh: true }, 'unknown-policy', 'Did you mean "push"?'],
  [{ 'limits.fiels': 2 }, 'unknown-policy', 'Did you mean "files"?'],
  [{ push: 'yes' }, 'wrong-type', 'Its default is false.'],
])('setting %j is refused before the run starts', async (policy, code, hint) => {
  expect(await run(main, { policy })).toMatchObject({ exit: 2, run: null, error: { code, hint } });
});
