import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { planHooks } from '../../runtime/init/hooks.ts';
import { fixbook } from '../support/cli.ts';
import { folder, repository } from '../support/project.ts';

const SETTINGS = '.claude/settings.json';

function install(project, cwd = project.root) {
  const plan = planHooks({ cwd });
  plan.apply();
  return plan;
}

test('init --hooks adds the hooks and the status line once', async () => {
  const project = repository();
  const first = await fixbook(project, ['init', '--hooks']);
  expect(first.stdout).toContain(
    `Added to ${SETTINGS}: SessionStart, PostToolUse, PostToolUseFailure, UserPromptSubmit, Stop, statusLine.`,
  );
  const written = project.read(SETTINGS);
  expect(JSON.parse(written).hooks.SessionStart).toEqual([
    { hooks: [{ type: 'command', command: expect.stringContaining('fixbook hook session-start'), timeout: 30 }] },
  ]);
  expect((await fixbook(project, ['init', '--hooks', '--json'])).json.hooks.added).toEqual([]);
  expect(project.read(SETTINGS)).toBe(written);
});

test('the rest of the settings stays byte for byte, and what is added follows its layout', () => {
  const theirs = '{ "matcher": "Edit", "hooks": [{ "type": "command", "command": "fmt \\u00e9" }] }';
  const start = `\uFEFF{\r\n\t"n": 1.50,\r\n\t"hooks": {\r\n\t\t"PostToolUse": [\r\n\t\t\t${theirs}`;
  const project = folder({ [SETTINGS]: `${start}\r\n\t\t]\r\n\t},\r\n\t"statusLine": { "command": "mine" }\r\n}` });
  expect(install(project).notes.join()).toContain('You have a status line');
  const text = project.read(SETTINGS);
  expect(text.startsWith(`${start},\r\n\t\t\t{\r\n\t\t\t\t"hooks": [`)).toBe(true);
  expect(text.endsWith('\r\n\t},\r\n\t"statusLine": { "command": "mine" }\r\n}')).toBe(true);
  expect(text).not.toMatch(/[^\r]\n|^ /m);
  expect(JSON.parse(text.slice(1)).hooks.PostToolUse).toHaveLength(2);
});

test('a hook that the user starts in their own way is not added again', () => {
  const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: 'npx fixbook hook post-tool-use' }] }] };
  expect(install(folder({ [SETTINGS]: JSON.stringify({ hooks }) })).added).not.toContain('PostToolUse');
});

test('a project with the hooks of an older release gains the stop hook, with time for its checks', () => {
  const older = (event) => [{ hooks: [{ type: 'command', command: `fixbook hook ${event}` }] }];
  const afterTool = older('post-tool-use');
  const hooks = { SessionStart: older('session-start'), PostToolUse: afterTool, PostToolUseFailure: afterTool };
  const project = folder({ [SETTINGS]: JSON.stringify({ hooks, statusLine: { command: 'mine' } }) });
  expect(install(project).added).toEqual(['UserPromptSubmit', 'Stop']);
  expect(JSON.parse(project.read(SETTINGS)).hooks).toMatchObject({
    ...hooks,
    Stop: [{ hooks: [{ command: expect.stringContaining('fixbook hook stop'), timeout: 600 }] }],
  });
});

test('a status line in the personal settings is not displaced', async () => {
  const own = '{ "statusLine": { "type": "command", "command": "mine" } }';
  expect(install(folder({ '.claude/settings.local.json': own })).added).not.toContain('statusLine');
  const env = { HOME: folder({ [SETTINGS]: own }).root, CLAUDE_CONFIG_DIR: '' };
  const { json } = await fixbook(folder(), ['init', '--hooks', '--json'], { env });
  expect(json.hooks.added).toEqual(['SessionStart', 'PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit', 'Stop']);
});

test.for([
  ['[]', '1:1: This file holds'],
  ['{ "hooks": null }', '1:12: "hooks" is'],
  ['{ "hooks": { "PostToolUse": {} } }', '1:29: "hooks.PostToolUse" is'],
])('the settings %s are refused at their place', ([text, complaint]) => {
  expect(() => install(folder({ [SETTINGS]: text }))).toThrow(`${SETTINGS}:${complaint}`);
});

test('broken settings are named, and nothing at all is written', async () => {
  const project = folder({ [SETTINGS]: '{\n  "model": opus\n}\n' });
  const before = project.contents();
  const { exit, stderr } = await fixbook(project, ['init', '--hooks']);
  expect([exit, project.contents()]).toEqual([2, before]);
  expect(stderr).toContain(`${SETTINGS}:2:12`);
});

test("in another clone the command takes the project's fixbook, else the one on PATH, else does nothing", () => {
  const program = (name) => `#!/bin/sh\necho ${name} "$@"\n`;
  const project = repository({ 'app/a.py': '', 'node_modules/.bin/fixbook': program('local') });
  install(project, project.path('app'));
  const { command } = JSON.parse(project.read(`app/${SETTINGS}`)).statusLine;
  const clone = folder({ 'my clone/app/a.py': '' });
  const env = { PATH: clone.path('bin'), CLAUDE_PROJECT_DIR: clone.path('my clone/app') };
  const run = () => spawnSync('/bin/sh', ['-c', command], { env, encoding: 'utf8' });
  expect(run()).toMatchObject({ status: 0, stdout: '', stderr: '' });
  clone.write({ 'bin/fixbook': program('global') });
  expect(run().stdout).toBe('global hook statusline\n');
  clone.write({ 'my clone/node_modules/.bin/fixbook': program('local') });
  expect(run().stdout).toBe('local hook statusline\n');
});
