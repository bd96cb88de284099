import { symlinkSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { openProject } from '../../runtime/project/open-project.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

const CONFIG = '.fixbook/config.yaml';

/** A PATH with only these programs, each of which leaves a mark if it is run. */
function pathWith(...names) {
  const bin = folder(Object.fromEntries(names.map((name) => [name, '#!/bin/sh\n: > "$0.ran"\n'])));
  return { bin, env: { PATH: bin.root } };
}

test('it reports what it finds, runs no agent, and turns none on', async () => {
  const project = folder({ 'tsconfig.json': '{}', 'ruff.toml': '', 'package.json': '{"scripts":{"test":"vitest"}}' });
  project.install('typescript');
  const { bin, env } = pathWith('codex', 'gemini');
  const { exit, stdout } = await fixbook(project, ['init'], { env });

  expect(exit).toBe(0);
  expect(stdout).toMatch(/checkers +tsc, ruff \(not installed\)\n +test +npm test\n +agents +codex, gemini\n/);
  expect(stdout).toContain('fixbook run health-fix --dry-run');
  expect(Object.keys(bin.contents())).toEqual(['codex', 'gemini']);
  expect(project.read(CONFIG)).toMatch(/^# yaml-language-server: \$schema=\.\/schemas\/config\.schema\.json\n/);
  expect(parse(project.read(CONFIG))).toEqual({ format: 1, checks: { test: 'npm test' } });

  project.write({ [CONFIG]: project.read(CONFIG).replace(/^# (?=(agent|budget|policy):| {2})/gm, '') });
  const { config } = await openProject({ cwd: project.root });
  expect(config).toMatchObject({ agent: { use: 'codex' }, budget: { usd: 25 }, policy: { 'health-fix': {} } });
  expect((await fixbook(project, ['check', 'health-fix'])).exit).toBe(0);
});

test.each([
  ['claude', { use: 'claude' }, [expect.stringContaining('claude is not on PATH')]],
  ['acp', { use: 'acp', command: ['opencode', 'acp'] }, []],
  ['command', { use: 'command' }, [expect.stringContaining('agent.command')]],
])('--agent %s turns it on', async (name, agent, notes) => {
  const project = folder();
  const { json } = await fixbook(
    folder(),
    ['init', '-C', project.root, '--agent', name, '--json'],
    pathWith('opencode'),
  );
  expect(json).toMatchObject({ status: 'created', config: project.path(CONFIG), agents: ['opencode'], notes });
  expect((await openProject({ cwd: project.root })).config.agent).toMatchObject(agent);
});

test.each([
  [{}, ['--agent', 'cluade'], 'Did you mean "claude"?'],
  [{ [CONFIG]: 'format: 1\n' }, ['--agent', 'claude'], '--force'],
  [{ [CONFIG]: 'budgett: {}\n' }, [], 'config.yaml:1:1'],
  [{ '.fixbook': 'a file' }, [], 'a file is in its way'],
])('with %j and %j it says why it cannot, and changes nothing', async (files, args, words) => {
  const project = folder(files);
  const before = project.contents();
  const { exit, stderr } = await fixbook(project, ['init', ...args]);
  expect([exit, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(project.contents()).toEqual(before);
});

test('--force replaces even a broken config under its own name, and keeps every old one', async () => {
  const project = folder({ '.fixbook/config.yml': '\ufeff{ broken\r\n', '.fixbook/config.yml.bak': 'older' });
  const { json } = await fixbook(project, ['init', '--force', '--json']);
  expect(json).toMatchObject({ status: 'replaced', backup: project.path('.fixbook/config.yml.bak.2') });
  expect(project.read('.fixbook/config.yml.bak.2')).toBe('\ufeff{ broken\r\n');
  expect(project.read('.fixbook/config.yml.bak')).toBe('older');
  expect((await openProject({ cwd: project.root })).config).toEqual({ format: 1 });
});

test('--force leaves alone a shared config that a link leads to', async () => {
  const project = folder({ 'shared.yaml': 'budget: { usd: 1 }\n', '.fixbook/keep': '' });
  symlinkSync('../shared.yaml', project.path(CONFIG));
  await fixbook(project, ['init', '--force']);
  expect(project.read('shared.yaml')).toBe('budget: { usd: 1 }\n');
  expect(project.contents()[CONFIG]).toMatch(/^6\d\d # yaml-language-server/);
});

test('a project that has fixbook installed gets no copies of the schemas', async () => {
  const project = folder({ 'node_modules/fixbook/schemas/config.schema.json': '{}' });
  await fixbook(project, ['init']);
  expect(Object.keys(project.contents())).toEqual([CONFIG]);
  expect(project.read(CONFIG)).toContain('$schema=../node_modules/fixbook/schemas/config.schema.json\n');
});

test("run again, it keeps the config and teaches the schemas the project's plugins", async () => {
  const project = folder();
  await fixbook(project, ['init']);
  const config = 'plugins: [./notify.mjs] # ours\r\n';
  project.write({
    [CONFIG]: config,
    'notify.mjs': `const closed = (properties) => ({ type: 'object', properties, additionalProperties: false });
      const input = { ...closed({ text: { $ref: '#/$defs/line' } }), $defs: { line: { type: 'string' } } };
      export default {
        name: 'notify',
        settings: [{ key: 'notify', schema: closed({ room: { type: 'string' } }) }],
        actions: { send: { description: 'Posts.', effect: 'write', input, output: {}, standIn: {}, run: () => ({}) } },
      };`,
  });
  const { exit, stdout } = await fixbook(project, ['init']);

  expect([exit, project.read(CONFIG)]).toEqual([0, config]);
  expect(stdout).toContain('# yaml-language-server: $schema=./schemas/config.schema.json');
  const validator = (kind) =>
    new Ajv({ strict: false }).compile(JSON.parse(project.read(`.fixbook/schemas/${kind}.schema.json`)));
  const sending = (given) => ({ start: 'a', states: { a: { do: 'notify.send', with: given } } });
  expect([{ text: 'hi' }, { txet: 'hi' }].map(sending).map((data) => validator('playbook')(data))).toEqual([
    true,
    false,
  ]);
  expect([{ notify: { room: 'a' } }, { notify: { rom: 'a' } }].map((data) => validator('config')(data))).toEqual([
    true,
    false,
  ]);
});
