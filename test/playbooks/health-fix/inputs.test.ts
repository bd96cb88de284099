import { expect, test } from 'vitest';
import { brokenProject, cheaplyChecked, healthFix, lastCommit, mend, right, wrong } from './broken-project.ts';

const reported = (name) => `src/${name}.ts(1,14): error TS2322: Type 'string' is not assignable to type 'number'.\n`;

/** Adds a finding of ESLint, with no automatic fix, in lib/c.js. */
function withESLint(edits, severity) {
  const config = `export default [{ files: ['lib/*.js'], rules: { 'no-debugger': '${severity}' } }];\n`;
  const project = brokenProject(edits, {
    files: { 'eslint.config.mjs': config, 'lib/c.js': 'export const c = 1;\ndebugger;\n' },
  });
  project.install('eslint');
  return project;
}
const mendAll = { write: { ...mend('a', 'b').write, 'lib/c.js': 'export const c = 1;\n' } };

test('--error-source joins checks with +, and --scope all takes in warnings', async () => {
  const project = withESLint([mendAll], 'warn');
  const { json } = await healthFix(project, ['--error-source', 'eslint+tsc', '--scope', 'all']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 3 } });
  expect(project.agent.edits()[0].prompt).toMatch(/no-debugger/);
});

test('by default warnings are left, and so are checks that were not named', async () => {
  const { json } = await healthFix(withESLint([mendAll], 'warn'), ['--error-source', 'eslint']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 0, commit: null } });
});

test('--error-source may be repeated, and a command whose output cannot be read is one error that quotes it', async () => {
  const files = { 'ready.sh': '#!/bin/sh\n[ -e ready ] || { echo "Something is not ready."; exit 1; }\n' };
  const project = cheaplyChecked([{ write: { ...mend('a', 'b').write, ready: '' } }], { files });
  const { json } = await healthFix(project, ['--error-source', 'types', '--error-source', 'sh ready.sh']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 3 } });
  expect(project.agent.edits()[0].prompt).toContain('Something is not ready.');
});

test('--error-list - says which check to run, and the check has the last word', async () => {
  const project = withESLint([mend('a', 'b')], 'error');
  const { json } = await healthFix(project, ['--error-list', '-'], { stdin: reported('a') });
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 2 } });
});

test('a stale --error-list fixes nothing', async () => {
  const project = brokenProject([{}], { files: { ...mend('a', 'b').write, 'errors.txt': reported('a') } });
  expect((await healthFix(project, ['--error-list', 'errors.txt'])).json).toMatchObject({
    outcome: 'pass',
    outputs: { initial: 0 },
  });
  expect(project.agent.calls()).toEqual([]);
});

test('--only fixes just those diagnostics, and drops the part of a fix that introduces another', async () => {
  const swap = { write: { 'src/a.ts': right('a'), 'src/c.ts': wrong('c') } };
  const project = brokenProject([swap], { files: { 'only.txt': reported('a') } });
  const { json } = await healthFix(project, ['--only', 'only.txt']);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 1, rounds: 1 } });
  expect([lastCommit(project), project.exists('src/c.ts')]).toEqual([['src/a.ts'], false]);
  expect(project.agent.edits()[0].prompt).not.toContain('src/b.ts');
});

test('an --only that holds no diagnostic is an error, not a pass', async () => {
  const { exit, json } = await healthFix(brokenProject(null), ['--only', '-'], { stdin: 'All is well.\n' });
  expect([exit, json.message]).toEqual([2, expect.stringContaining('--only')]);
});
