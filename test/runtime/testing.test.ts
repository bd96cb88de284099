import { expect, onTestFinished, test } from 'vitest';
import { runAction, runTool, temporaryRepository } from '../../runtime/testing/index.ts';
import { defineAction, defineSettings, defineTool, reportOf } from '../../sdk/index.ts';
import { folder } from '../support/project.ts';

const greeting = defineSettings('greeting', { type: 'object', properties: { word: { default: 'Hello' } } });
const greet = (run) =>
  defineAction({
    description: 'Greets.',
    effect: 'read',
    input: { type: 'object', properties: { name: { type: 'string', default: 'world' } } },
    output: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
    standIn: { text: '' },
    run,
  });

test('an action gets the defaults of its input and of its settings, and is held to its schemas', async () => {
  const { root } = folder();
  const action = greet(({ name }, { settings }) => ({ text: `${settings(greeting).word}, ${name}.` }));
  expect(await runAction(action, {}, { root })).toEqual({ text: 'Hello, world.' });
  expect(await runAction(action, { name: 'you' }, { root, config: { greeting: { word: 'Hi' } } })).toEqual({
    text: 'Hi, you.',
  });
  await expect(runAction(action, { name: 1 }, { root })).rejects.toMatchObject({ code: 'bad-input' });
  await expect(
    runAction(
      greet(() => ({})),
      {},
      { root },
    ),
  ).rejects.toMatchObject({ code: 'bad-result' });
});

test('a built-in action is run by its name, in a repository that has one commit', async () => {
  const project = await temporaryRepository({ 'a.txt': 'one\n' });
  onTestFinished(project.remove);
  const { id } = await runAction('git.snapshot', {}, project);
  project.write({ 'a.txt': 'two\n' });
  expect(await runAction('git.restore', { snapshot: id }, project)).toMatchObject({ files: ['a.txt'] });
  expect(project.read('a.txt')).toBe('one\n');
  await expect(runAction('git.restor', {}, project)).rejects.toMatchObject({ hint: 'Did you mean "git.restore"?' });
});

test("a tool is run with its usual call, or with the project's", async () => {
  const tool = defineTool({
    name: 'echoes',
    role: 'checker',
    programs: ['echoes'],
    install: 'Write it.',
    accepts: () => true,
    isConfigured: () => true,
    usual: () => ['echoes'],
    understand: () => 'checks',
    async measure({ args, shown, run }) {
      const result = await run(args);
      const findings = result.stdout.trim() ? [{ tool: 'echoes', file: 'a.txt', message: result.stdout.trim() }] : [];
      return reportOf('echoes', shown, result, { findings, finished: true });
    },
  });
  const { root } = folder({ 'a.txt': '', 'node_modules/.bin/echoes': '#!/bin/sh\necho "$@"\n' });
  expect(await runTool(tool, { root })).toEqual({ clean: true, diagnostics: [], tests: [] });
  expect(await runTool(tool, { root, command: 'echoes Wrong.' })).toMatchObject({
    clean: false,
    diagnostics: [{ tool: 'echoes', file: 'a.txt', message: 'Wrong.' }],
  });
});
