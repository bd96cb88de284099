import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import glob from 'fast-glob';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Registry } from '../../../engine/actions/registry.ts';
import { generatedFiles } from '../../../runtime/editor/generated-files.ts';
import { initProject } from '../../../runtime/init/init-project.ts';
import { builtInPlugins } from '../../../runtime/project/built-in-plugins.ts';
import { checkout, folder } from '../../support/project.ts';
import { startLanguageServer } from './language-server.ts';

const root = mkdtempSync(join(tmpdir(), 'fixbook-editor-'));
let server: Awaited<ReturnType<typeof startLanguageServer>>;

beforeAll(async () => {
  // Fresh schemas, so that only generated.test.ts fails when the committed ones are stale.
  for (const name of ['schemas', 'docs']) mkdirSync(join(root, name));
  for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(join(root, path), text);
  server = await startLanguageServer();
});
afterAll(() => {
  server?.stop();
  rmSync(root, { recursive: true });
});

const as = (kind, text) => [
  join(root, 'file.yaml'),
  `# yaml-language-server: $schema=./schemas/${kind}.schema.json\n${text}`,
];
const whole = (state) => as('playbook', `start: a\nstates:\n  a:\n    ${state.replaceAll('\n', '\n    ')}\n`);
const override = (state) => as('playbook', `extends: x\nstates:\n  a:\n    ${state.replaceAll('\n', '\n    ')}\n`);

describe.each([
  ['a whole playbook', whole, []],
  ['an override', override, ['null']],
])('in %s', (_, file, removal) => {
  test('`do` completes to every action', async () => {
    const names = [...new Registry(builtInPlugins).actions.keys()];
    expect((await server.completions(...file('do: ‸'))).sort()).toEqual([...names, ...removal].sort());
  });

  test("`with` completes to that action's inputs and no other's, and then to their values", async () => {
    const keys = await server.completions(...file('do: git.commit\nwith:\n  ‸'));
    expect(keys).toEqual(expect.arrayContaining(['message', 'paths', 'no_verify']));
    expect(keys).not.toContain('prompt');
    const values = await server.completions(...file('do: git.commit\nwith:\n  mode: ‸'));
    expect(values).toEqual(expect.arrayContaining(['own', 'all']));
  });

  test.each([
    ['do: agent.a‸sk', 'Asks the agent a question'],
    ['do: git.commit\nwith:\n  mes‸sage: x', 'The commit message.'],
    ['do: git.commit\nwith:\n  mo‸de: own', 'commits all uncommitted work'],
    ['branches:\n  one:\n    do: git.commit\n    with:\n      mes‸sage: x', 'The commit message.'],
    ['retry:\n  ti‸mes: 2', 'How many tries'],
    ['on_e‸rror: b', 'when this one fails'],
    ['next:\n  rule:\n    wh‸en: x\n    to: b', 'When this rule holds'],
  ])('hovering in %j explains it', async (state, words) => {
    expect(await server.hover(...file(state))).toContain(words);
  });

  test.each([
    ['nxet: b', /^nxet: b => Property nxet is not allowed/],
    ['next:\n  rule:\n    wen: x\n    to: b', /^wen: x => Property wen is not allowed/],
    ['do: git.comit', /^do: git.comit => There is no such action/],
    ['do: git.commit\nwith:\n  message: x\n  no_verfy: true', /^no_verfy: true => Property no_verfy is not allowed/],
    [
      'do: git.commit\nwith:\n  message: x\n  no_verify: maybe',
      /^no_verify: maybe => Expected boolean, or \$\{\{ \}\}/,
    ],
    ['do: git.commit\nwith:\n  message: x\n  mode: mine', /^mode: mine => .*"own", "all"/],
  ])('the mistake in %j is marked once', async (state, message) => {
    expect(await server.diagnostics(...file(state))).toEqual([expect.stringMatching(message)]);
  });

  test.each([
    'do: git.commit\nwith:\n  message: x\n  mode: ${{ a }}\n  no_verify: ${{ b }}\n  paths: ${{ c }}',
    'do: shell.run\nwith:\n  argv: [a, "${{ b }}", 3]\n  timeout: ${{ c }}m\n  env: { A: "${{ d }}" }',
    'do: git.commit\nwith: ${{ vars.commit }}',
    'do: notify.send\nwith: { anything: 1 }',
  ])('%j is accepted', async (state) => {
    expect(await server.diagnostics(...file(state))).toEqual([]);
  });
});

test('only a whole playbook has required keys, and only an override may remove one', async () => {
  expect(await server.diagnostics(...as('playbook', 'states: { a: {} }'))).toEqual([
    expect.stringContaining('"start"'),
  ]);
  for (const [state, words] of [
    ['do: git.commit\nwith: { mode: all }', 'Missing property "message"'],
    ['next: { rule: { when: x } }', 'Missing property "to"'],
    ['on_error: null', 'Incorrect type'],
  ]) {
    expect(await server.diagnostics(...whole(state))).toEqual([expect.stringContaining(words)]);
    expect(await server.diagnostics(...override(state))).toEqual([]);
  }
});

test('an ordinary override has nothing marked', async () => {
  const text = `extends: health-fix
waive: { some-invariant: We review by hand. }
policy: { flat_rounds: 3 }
conditions: { old: null }
tables:
  error_classes:
    native_module: null
    ours: { when: "item.code == 'X'", then: { class: environment }, after: other }
states:
  gone: null
  ask: { approve: Commit?, next: { yes_please: { when: result.approved, to: commit } } }
  commit:
    with: { no_verify: true, paths: null }
    next:
      changed: { to: ask, when: null }
      dropped: null
`;
  expect(await server.diagnostics(...as('playbook', text))).toEqual([]);
});

test('nothing is marked in the built-in playbooks and scenarios', async () => {
  const files = await glob('playbooks/**/*.{yaml,yml}', { cwd: checkout, ignore: ['**/types/**'] });
  expect(files).toContain('playbooks/health-fix/health-fix.yaml');
  const marks = files.map(async (file) => {
    const kind = /\.test\.ya?ml$/.test(file) ? 'scenario' : file.includes('/phases/') ? 'phase' : 'playbook';
    const found = await server.diagnostics(...as(kind, readFileSync(join(checkout, file), 'utf8')));
    return found.map((mark) => `${file}: ${mark}`);
  });
  expect((await Promise.all(marks)).flat()).toEqual([]);
});

test("a phase's file has a schema too", async () => {
  expect(await server.diagnostics(...as('phase', 'states: { a: { nxet: b } }'))).toEqual([
    expect.stringContaining('nxet is not allowed'),
  ]);
});

test("a playbook's and a scenario's own keys complete, and a misspelt one is marked", async () => {
  expect(await server.completions(...as('playbook', '‸'))).toEqual(expect.arrayContaining(['extends', 'states']));
  const scenario = 'playbook: x\nscenarios:\n  one:\n    expect:\n      ';
  expect(await server.completions(...as('scenario', `${scenario}‸`))).toContain('outcome');
  expect(await server.diagnostics(...as('scenario', `${scenario}outcom: pass`))).toEqual([
    expect.stringContaining('outcom is not allowed'),
  ]);
});

describe('in the config', () => {
  test('keys and values complete, and hovering explains them', async () => {
    expect(await server.completions(...as('config', '‸'))).toEqual(
      expect.arrayContaining(['agent', 'checks', 'budget']),
    );
    expect(await server.completions(...as('config', 'budget:\n  ‸'))).toContain('agent_calls');
    expect(await server.completions(...as('config', 'agent:\n  use: ‸'))).toContain('manual');
    expect(await server.hover(...as('config', 'budget:\n  us‸d: 3'))).toContain('Dollars');
    expect(await server.hover(...as('config', 'bud‸get:\n  usd: 3'))).toContain('may spend');
  });

  test.each(['budgett: { usd: 3 }', 'plugins: [./a.mjs]\nbudget: { dollars: 3 }'])('%j is marked', async (text) => {
    expect(await server.diagnostics(...as('config', text))).toEqual([expect.stringContaining('is not allowed')]);
  });

  test.each(['', 'agent:\npolicy:\n  health-fix:\n', 'plugins: [./a.mjs]\nnotify: { to: x }'])(
    '%j is accepted',
    async (text) => {
      expect(await server.diagnostics(...as('config', text))).toEqual([]);
    },
  );

  test('that init writes, the schema line works and nothing is marked', async () => {
    const { config } = await initProject({ cwd: folder({ 'go.mod': '' }).root, agent: 'gemini' });
    const text = readFileSync(config, 'utf8');
    expect(await server.diagnostics(config, text)).toEqual([]);
    expect(await server.completions(config, `${text}‸`)).toContain('budget');
  });
});
