import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { straight } from '../runtime/small-playbooks.js';
import { fixbook } from '../support/cli.js';
import { checkout, folder } from '../support/project.js';

test('a variable whose name no shell can hold reaches a check', () => {
  const odd = { 'INPUT_API-KEY': 'dash', 'a.b': 'dot', '1st': 'digit', 'BASH_FUNC_f%%': '() { :; }' };
  const program = `require('node:fs').writeFileSync('seen.json', JSON.stringify(process.env))`;
  const project = folder({
    'tsconfig.json': '{}',
    'a.ts': '',
    'node_modules/.bin/tsc': `#!${process.execPath}\n${program}`,
    ...straight('p', { measure: { do: 'check.run', with: { sources: ['typecheck'] } } }),
    '.fixbook/config.yaml': 'checks: { typecheck: tsc --noEmit }',
  });
  chmodSync(project.path('node_modules/.bin/tsc'), 0o755);
  const options = { cwd: project.root, env: { ...process.env, ...odd }, encoding: 'utf8' };
  const { stderr } = spawnSync(join(checkout, 'bin/run.js'), ['run', 'p'], options);
  expect(project.exists('seen.json') && JSON.parse(project.read('seen.json')), stderr).toMatchObject(odd);
});

test('a run ends although a plugin has left a timer open', async () => {
  const project = folder({
    ...straight('p', {}),
    '.fixbook/config.yaml': 'plugins: [./ticking.mjs]',
    'ticking.mjs': "setInterval(() => {}, 1000);\nexport default { name: 'ticking', actions: {} };",
  });
  expect(await fixbook(project, ['run', 'p'])).toMatchObject({ exit: 0 });
});

const DAMAGE = {
  'cut short': (bytes) => bytes.subarray(0, bytes.length >> 1),
  'changed past its header': (bytes) => bytes.map((byte, at) => (at > 64 && at % 97 === 0 ? byte ^ 1 : byte)),
};

test.for(Object.keys(DAMAGE))('every cache that is %s is passed over, and a check replaces it', (kind) => {
  const [install, project] = [folder(), folder({ 'a.py': '' })];
  const filter = (path) => !/\/dist\/(types|extras\.cjs)$/.test(path);
  for (const part of ['bin', 'dist', 'playbooks', 'package.json'])
    cpSync(join(checkout, part), install.path(part), { recursive: true, filter });
  const name = readdirSync(install.path('dist')).find((file) => file.endsWith('.cache'));
  const usersCache = install.path(`caches/fixbook/${name}`);
  cpSync(install.path(`dist/${name}`), usersCache);
  const prebuilt = readdirSync(install.path('dist/prebuilt')).map((file) => install.path(`dist/prebuilt/${file}`));
  for (const file of [usersCache, install.path(`dist/${name}`), ...prebuilt]) {
    writeFileSync(file, DAMAGE[kind](readFileSync(file)));
    chmodSync(file, 0o444);
  }

  const env = { ...process.env, XDG_CACHE_HOME: install.path('caches'), CLAUDE_PROJECT_DIR: project.root };
  const node = (args, cwd = project.root, input = '') => spawnSync('node', args, { cwd, env, input, encoding: 'utf8' });
  const printed = (script) => node(['--input-type=module', '-e', script], install.root).stdout;
  const wasCached = () => printed("import { wasCached } from './dist/core.js'; console.log(wasCached)");
  expect(printed("import { runPlaybook } from 'fixbook'; console.log(typeof runPlaybook)")).toBe('function\n');
  const event = { tool_name: 'Bash', tool_response: { stdout: 'gone.py:1:1: F401 unused' } };
  const hook = node([install.path('bin/run.js'), 'hook', 'post-tool-use'], project.root, JSON.stringify(event));
  expect(hook).toMatchObject({ status: 0, stderr: '' });

  expect(wasCached()).toBe('false\n');
  const check = node([install.path('bin/run.js'), 'check', 'open-worktree']);
  expect(check).toMatchObject({ status: 0, stdout: expect.stringContaining('No problems.') });
  expect(wasCached()).toBe('true\n');
});
