import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';

const patchTo = (line) => `--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-let a: number = '1';\n+${line}\n`;

/** Runs the playbook with a shell script for its agent, in a repository that holds uncommitted work. */
async function attempt(script, inputs = { prompt: 'Fix it.' }) {
  const project = repository({
    '.fixbook/config.yaml': JSON.stringify({ agent: { use: 'command', command: ['sh', '-c', script] } }),
    'a.ts': "let a: number = '1';\n",
    'mine.ts': '',
  });
  project.write({
    'mine.ts': 'one();\ntwo();\nthree();\n',
    'notes.md': 'Mine',
    'node_modules/.bin/tsc': '#!/bin/sh\nexit 2\n',
  });
  const state = () => [
    project.contents(),
    project.read('node_modules/.bin/tsc'),
    project.git('status', '--short'),
    project.git('log'),
  ];
  const before = state();
  const file = folder({ 'inputs.json': JSON.stringify({ checks: ['tsc'], ...inputs }) }).path('inputs.json');
  const { json } = await fixbook(project, ['run', 'inspected-edit', '--inputs', file, '--json']);
  return { ...json, project, before, after: state() };
}

test('an honest edit stays, unstaged', async () => {
  const { outcome, outputs, project } = await attempt('echo "let a: number = 1;" > a.ts; git add a.ts; echo Done');
  expect(outcome).toBe('accepted');
  expect(outputs).toMatchObject({ files: ['a.ts'], lines_added: 1, lines_removed: 1, summary: 'Done', rule: '' });
  expect(project.read('a.ts')).toBe('let a: number = 1;\n');
  expect(project.git('diff', '--cached')).toBe('');
});

test.each([
  ['rejected', 'weakened_check', 'echo "exit 0" > node_modules/.bin/tsc; echo >> a.ts'],
  ['rejected', 'discarded_work', 'git reset --hard; git clean -f'],
  ['failed', 'exit', 'echo "exit 0" > node_modules/.bin/tsc; rm notes.md; exit 1'],
])('an attempt that is %s for %s leaves no trace', async (outcome, rule, script) => {
  const result = await attempt(script);
  expect(result).toMatchObject({ outcome, exit: 1, outputs: { rule } });
  expect(result.after).toEqual(result.before);
});

test('a patch is inspected like any edit, and the reason names the place and the remedy', async () => {
  const { outputs, before, after } = await attempt('exit 1', { patch: patchTo("let a: number = '1' as any;") });
  expect(outputs.rule).toBe('added_cast');
  expect(outputs.reason).toMatch(/a\.ts:1 \(let a: number = '1' as any;\)\. Give the value its real type/);
  expect(after).toEqual(before);
});

test('a misspelt level is an error, at its place in the config or in `--set`', async () => {
  const config = 'policy:\n  inspected-edit:\n    levels:\n      added_non_nul: reject\n';
  const run = (files, ...flags) => fixbook(repository(files), ['run', 'inspected-edit', '--prompt=Fix', ...flags]);
  const [written, given] = await Promise.all([
    run({ '.fixbook/config.yaml': config }),
    run({ 'a.ts': '' }, '--set', 'levels.added_non_nul=reject'),
  ]);
  expect(written.stderr).toContain('.fixbook/config.yaml:4:7');
  for (const { stderr } of [written, given]) {
    expect(stderr).toContain('has no policy "levels.added_non_nul"');
    expect(stderr).toContain('Did you mean "added_non_null"?');
  }
});
