import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { monorepo, RIGHT, WRONG } from '../../plugins/check/workspace.ts';
import { fixbook } from '../../support/cli.ts';
import { checkout, repository } from '../../support/project.ts';
import { repositoryWithAgent, scriptedAgent } from '../../support/scripted-agent.ts';
import { needs } from '../../support/tools.ts';
import { brokenProject, healthFix, lastCommit, mend, TSCONFIG, wrong } from './broken-project.ts';

const manifest = (scripts, more) => ({ 'package.json': JSON.stringify({ scripts, ...more }) });

function withAgent(edits, files) {
  const config = { '.fixbook/config.yaml': JSON.stringify({ agent: scriptedAgent(edits).settings }) };
  return monorepo(
    { typecheck: 'npm run typecheck --workspaces', test: 'touch ran', deploy: 'touch ran' },
    { ...config, ...files },
  );
}

test('a workspace is taken to green package by package, and the result names what was not checked', async () => {
  const [app, docs] = ['packages/app/src/a.ts', 'packages/docs/src/a.ts'];
  const project = withAgent([{ write: { [app]: RIGHT } }, { write: { [docs]: RIGHT } }], {
    [app]: WRONG,
    [docs]: WRONG,
  });
  const { json } = await healthFix(project);
  expect(json).toMatchObject({
    outcome: 'pass',
    outputs: { initial: 2, rounds: 2, not_checked: [{ what: 'npm test' }] },
  });
  expect([lastCommit(project), project.exists('ran')]).toEqual([[app, docs], false]);
  const { steps } = (await fixbook(project, ['explain', '--json'])).json;
  expect(steps.filter(({ rule }) => rule === 'looks_green')).toHaveLength(1);
});

test("an edit of a package's script, which the root's check runs, is rejected", async () => {
  const weaken = { shell: "sed -i.bak 's/tsc --noEmit/echo ok/' packages/app/package.json && rm packages/app/*.bak" };
  const project = withAgent([weaken, { write: { 'packages/app/src/a.ts': RIGHT } }], {
    'packages/app/src/a.ts': WRONG,
  });
  const { json } = await healthFix(project, ['--error-source', 'npm run typecheck']);
  expect([json.outcome, json.outputs.rounds, lastCommit(project)]).toEqual(['pass', 2, ['packages/app/src/a.ts']]);
});

test("a CI log's error is fixed in its package, and one that names no file of the project is refused", async () => {
  const log = (file) =>
    `2026-01-02T03:04:05.1234567Z @x/docs:typecheck: ${file}(1,14): error TS2322: Type 'string' is not assignable to type 'number'.\r\n`;
  const files = { 'packages/app/src/a.ts': WRONG, 'packages/docs/src/a.ts': WRONG };
  const project = withAgent([{ write: { 'packages/docs/src/a.ts': RIGHT } }], files);
  const refused = await healthFix(project, ['--only', '-'], { stdin: log('src/gone.ts') });
  expect([refused.exit, refused.json.message]).toEqual([2, expect.stringContaining('src/gone.ts')]);
  const { json } = await healthFix(project, ['--only', '-'], { stdin: log('src/a.ts') });
  expect([json.outcome, json.outputs.initial, lastCommit(project)]).toEqual(['pass', 1, ['packages/docs/src/a.ts']]);
});

test("a tool's safe fixes need no agent, and the formatter tidies what an agent changed and nothing else", async () => {
  const files = {
    ...manifest({ lint: 'biome lint src', format: 'prettier --write .' }),
    'biome.json': JSON.stringify({ linter: { rules: { style: { useConst: 'error' } } } }),
    'src/b.ts': 'let b = 1;\nexport { b };\n',
    'src/untouched.ts': 'export const   c=1\n',
  };
  const project = brokenProject([{ write: { 'src/a.ts': 'export const a:number=1' } }], { files });
  for (const name of ['@biomejs/biome', 'prettier']) project.install(name);
  const { json } = await healthFix(project);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2, rounds: 1 } });
  expect([project.read('src/a.ts'), project.read('src/b.ts')]).toEqual([
    'export const a: number = 1;\n',
    'const b = 1;\nexport { b };\n',
  ]);
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
});

test('warnings that fail a check are fixed, also when they come to count only once its errors are gone', async () => {
  const files = {
    ...manifest({ lint: 'eslint src --max-warnings 1' }),
    'eslint.config.js': 'module.exports = [{ rules: { "no-debugger": 2, "no-undef": 1 } }];',
    'src/a.js': 'debugger;\nb();\nc();\n',
  };
  const project = repositoryWithAgent(files, [
    { write: { 'src/a.js': 'b();\nc();\n' } },
    { write: { 'src/a.js': 'b();\n' } },
  ]);
  project.install('eslint');
  expect((await healthFix(project)).json).toMatchObject({ outcome: 'pass', outputs: { rounds: 2 } });
});

needs('go')("mending a Go package is kept, although its dependants' errors then come to light", async () => {
  const core = (value) => ({ 'core/a.go': `package core\n\nvar A int = ${value}\n` });
  const app = (type) => ({
    'app/b.go': `package app\n\nimport "p/core"\n\nvar B ${type} = core.A\nvar C ${type} = core.A\n`,
  });
  const project = repositoryWithAgent({ 'go.mod': 'module p\n\ngo 1.21\n', ...core('"a"'), ...app('string') }, [
    { write: core('1') },
    { write: app('int') },
  ]);
  expect((await healthFix(project)).json).toMatchObject({ outcome: 'pass', outputs: { initial: 1, rounds: 2 } });
});

needs('yarn')("under Plug'n'Play the tools are started through Yarn", async () => {
  const devDependencies = { compiler: `portal:${checkout}/node_modules/typescript5` };
  const files = {
    ...manifest({ types: 'tsc' }, { devDependencies }),
    'yarn.lock': '',
    'tsconfig.json': TSCONFIG,
    'src/a.ts': wrong('a'),
  };
  const project = repositoryWithAgent({ ...files, '.gitignore': '.yarn\n.pnp.*\n' }, [mend('a')]);
  const env = { YARN_ENABLE_NETWORK: '0', YARN_ENABLE_TELEMETRY: '0', YARN_ENABLE_IMMUTABLE_INSTALLS: 'false' };
  execFileSync('yarn', ['install'], { cwd: project.root, env: { ...process.env, ...env } });
  expect((await healthFix(project, [], { env })).json).toMatchObject({ outcome: 'pass', outputs: { initial: 1 } });
});

test('a dry run counts what it can run, and names the rest', async () => {
  const project = brokenProject(null, { config: { checks: { test: 'touch ran' } } });
  const { json } = await healthFix(project, ['--dry-run']);
  expect(json.message).toMatch(/found 2 errors\.\nNot checked:\n {2}touch ran: It may write files/);
  const { json: none } = await healthFix(project, ['--dry-run', '--error-source', 'test']);
  expect([none.outputs.initial, none.message, project.exists('ran')]).toEqual([
    0,
    expect.not.stringContaining('Nothing to fix'),
    false,
  ]);
});

test("a plugin's tool is found, run and asked for its fixes", async () => {
  const plugin = `
import { existsSync } from 'node:fs';
import { definePlugin, defineTool, reportOf } from 'fixbook';

const todo = defineTool({
  name: 'todo',
  role: 'checker',
  programs: ['todo-lint'],
  install: 'Add it with \`npm install --save-dev todo-lint\`.',
  accepts: (file) => file.endsWith('.txt'),
  isConfigured: (folder) => existsSync(\`\${folder}/.todorc\`),
  usual: (paths) => ['todo-lint', ...paths],
  understand: (args) => (args.includes('--fix') ? 'rewrites' : 'checks'),

  async measure({ args, shown, run }) {
    const result = await run(['--json', ...args.filter((arg) => arg !== '--fix')]);
    const finished = result.stdout.trimEnd().endsWith(']');
    const entries = finished ? JSON.parse(result.stdout) : [];
    const findings = entries.map(({ file, line, text }) => ({ tool: 'todo', file, line, message: text }));
    return reportOf('todo', shown, result, { findings, finished });
  },

  async fix({ files, run }) {
    await run(['--fix', ...files]);
  },
});

export default definePlugin({ name: 'todo', actions: {}, tools: [todo] });
`;
  const project = repository({
    'tools/todo.mjs': plugin,
    '.fixbook/config.yaml': 'plugins: [./tools/todo.mjs]',
    ...manifest({ whatever: 'todo-lint notes.txt' }),
    'notes.txt': 'TODO\nText\n',
  });
  const program =
    '#!/bin/sh\nfor f; do :; done\n[ "$1" != --fix ] || { sed -i.bak /TODO/d "$f"; exec rm "$f.bak"; }\n! grep -q TODO "$f" && echo [] || { echo \'[{"file":"notes.txt","line":1,"text":"A TODO."}]\'; exit 1; }\n';
  project.write({ 'node_modules/.bin/todo-lint': program });
  expect((await healthFix(project)).json).toMatchObject({
    outcome: 'pass',
    message: expect.stringContaining('Fixed 1 error: todo reports'),
  });
  expect(project.read('notes.txt')).toBe('Text\n');
});
