import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { repository } from '../../support/project.ts';
import * as h from './harnessed.ts';

const SUMS = 'const add = (a, b) => a - b;\nmodule.exports = { add };\n';
const MENDED = SUMS.replace('a - b', 'a + b');
const tableOf = (rows, more = '') => `const assert = require('node:assert');
const { test } = require('node:test');
const sums = require('./sums.cjs');
const rows = [${rows}];
for (const [a, b, sum] of rows) test(\`adds \${a} and \${b}\`, () => assert.equal(sums.add(a, b), sum));
${more}`;
const FILES = { 'sums.cjs': SUMS, 'sums.test.cjs': tableOf('[1, 0, 1]') };

test('old failures are reported and never blamed, and a new row of a table proves the fix', async () => {
  const files = {
    ...FILES,
    'lint.sh': "echo 'other.js:1:1: error old style'; grep -Hn 'var ' sums.cjs | sed 's/:var/: var/'; exit 1",
  };
  const withRow = { 'sums.test.cjs': tableOf('[1, 0, 1], [1, 2, 3]') };
  const edits = [
    { write: { 'sums.cjs': `// Looked at it.\n${SUMS.replace('{ add };', '{\n  add,\n}')}` } },
    { write: { 'sums.cjs': MENDED.replace('const', 'var'), ...withRow } },
    { write: { 'sums.cjs': MENDED, ...withRow } },
  ];
  const feature = { verification: { tests: 'node --test', lint: 'sh lint.sh' } };
  const config = { policy: { 'attempt-fix': { diagnose: false }, 'divide-attempt': { max_trials: 0 } } };
  const project = h.harnessed(edits, { feature, files, config });
  const { json, stderr } = await project.fix('feature-001', 'add subtracts');

  expect(json).toMatchObject({ outcome: 'verified', outputs: { attempts: 3, results: { lint: 'failed' } } });
  expect(json.outputs.proof).toEqual({ kind: 'test', evidence: ['sums.test.cjs: adds 1 and 2'], reason: '' });
  expect(json.outputs.failed_before).toEqual([
    expect.stringContaining('after a minute'),
    expect.stringContaining('old style'),
  ]);
  expect(stderr).toMatch(/These fail before any attempt:[\s\S]*old style/);
  expect(json.message).toMatch(/and still do:[\s\S]*old style/);
  h.expectAlignedBox(json.message);
  const failures = project.json(h.FAILURES).entries.slice(1);
  expect(failures[1].errors).toEqual([expect.stringContaining('lint: sums.cjs:1: var add')]);
  expect(JSON.stringify(failures[1])).not.toMatch(/old style|after a minute/);
  expect(failures[0].tags).toEqual(['unproven', 'no_behaviour']);
  expect(project.read('sums.cjs')).toBe(MENDED);
});

test("a test of a new name proves nothing, and a manual agent's approach is kept", async () => {
  const project = repository(FILES);
  const paused = await fixbook(project, ['run', 'fix', '--bug', 'add subtracts', '--verify', 'node --test', '--json']);
  expect(paused.json.message).toContain(`fixbook resume ${paused.json.run} --reply '{"summary": "Approach: `);
  project.write({
    'sums.cjs': MENDED.replace('{ add }', '{ add, plus: add }'),
    'sums.test.cjs': tableOf('[1, 0, 1]', "test('plus', () => assert.equal(sums.plus(1, 2), 3));\n"),
  });
  const { json } = await fixbook(project, ['resume', '--reply', '{"approach": "Turned the sign."}', '--json']);
  expect(json.outputs.proof).toMatchObject({ kind: 'none', reason: expect.stringContaining('lacks plus') });
  expect(json.message).toContain('NOT PROVEN');
  expect(project.git('log', '-1', '--format=%b')).toMatch(/^Turned the sign\.\n\nNot proven/);
});

test('a failing test that has nothing to do with the fix may stay, and one that runs the edited code may not', async () => {
  const source = (sum, factor) =>
    `const add = (a, b) => ${sum};\nconst scale = (a) => a * ${factor};\nconst twice = (a) => scale(a);\nmodule.exports = { add, twice };\n`;
  const project = repository({
    'sums.cjs': source('a - b', '3'),
    'sums.test.cjs': tableOf('[1, 0, 1]', "test('doubles', () => assert.equal(sums.twice(2), 4));\n"),
  });
  const flags = ['--verify', 'node --test', '--set', 'attempt-fix.diagnose=false', '--json'];
  await fixbook(project, ['run', 'fix', '--bug', 'add subtracts', ...flags]);
  project.write({ 'sums.cjs': source('a - b', '(1 + 2)') });
  expect((await fixbook(project, ['resume', '--json'])).json.message).toContain('may be the bug');

  // The reply is no part of the edit, though it is written among the project's files.
  project.write({ 'sums.cjs': source('a + b', '3'), 'reply.json': '{ "summary": "Turned the sign." }' });
  const { json } = await fixbook(project, ['resume', '--reply', 'reply.json', '--json']);
  expect(json).toMatchObject({ outcome: 'verified', outputs: { attempts: 2, proof: { kind: 'none' } } });
  expect(json.message).toMatch(/and still do:[\s\S]*doubles/);
  expect(project.git('show', '--name-only', '--format=')).toBe('sums.cjs');
  expect(project.git('status', '--porcelain')).toBe('?? reply.json');
});
