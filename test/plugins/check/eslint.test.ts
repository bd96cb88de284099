import { expect, test } from 'vitest';
import { folder } from '../../support/project.js';
import { brief, check, outputOf, run } from './check.js';

const CONFIG = 'module.exports = [{ ignores: ["built"] }, { rules: { "no-var": "error", "no-undef": "warn" } }];';

function linted(files) {
  const project = folder({ 'eslint.config.js': CONFIG, ...files });
  project.install('eslint');
  return project;
}

test('a measurement, coloured text and JSON all give the same findings, and no file changes', async () => {
  const project = linted({ 'a b.js': 'var a = 1;\nb();\n', 'bad.js': 'let (\n', '.eslintcache': '[]' });
  const before = project.contents();
  const measured = await run(project, 'eslint');
  expect(project.contents()).toEqual(before);
  expect(brief(measured)).toEqual([
    'finding a b.js:1 no-var',
    'finding a b.js:2 no-undef',
    'finding eslint.config.js:1 no-undef',
    'syntax bad.js:1',
  ]);
  expect(measured.diagnostics.map(({ severity }) => severity)).toEqual(['error', 'warning', 'error', 'warning']);
  for (const command of ['eslint --color', 'eslint --format json']) {
    const parsed = await check(project, 'parse', { text: outputOf(project, command) });
    expect(brief(parsed)).toEqual(brief(measured));
    const selection = await check(project, 'select', { diagnostics: measured.diagnostics, wanted: parsed.diagnostics });
    expect(selection).toMatchObject({ others: [], absent: [] });
  }
});

test('a config that cannot be loaded is a config error', async () => {
  const project = linted({ 'eslint.config.js': 'module.exports = [{ rules: { "no-vr": 2 } }];' });
  expect((await run(project, 'eslint')).diagnostics).toMatchObject([
    { kind: 'config', message: expect.stringContaining('no-vr') },
  ]);
});

test('a rule that crashes is unreadable', async () => {
  const rule = '{ create: () => ({ Program() { throw new Error("boom"); } }) }';
  const project = linted({
    'eslint.config.js': `module.exports = [{ plugins: { p: { rules: { r: ${rule} } } }, rules: { "p/r": 2 } }];`,
  });
  expect((await run(project, 'eslint')).diagnostics).toMatchObject([
    { kind: 'unreadable', message: expect.stringContaining('boom') },
  ]);
});

test.each(['built', 'built/a.js'])('the ignored path %s is not called clean', async (path) => {
  const project = linted({ 'built/a.js': 'var a;\n' });
  await expect(run(project, 'eslint', { paths: [path] })).rejects.toMatchObject({ code: 'nothing-checked' });
});

test('warnings are findings, and say whether they fail the check', async () => {
  const project = linted({ 'a.js': 'b();\n' });
  expect((await run(project, 'eslint a.js --max-warnings 0')).diagnostics).toMatchObject([
    { kind: 'finding', severity: 'warning', fails_check: true },
  ]);
  const { diagnostics } = await run(project, 'eslint a.js');
  expect(diagnostics.map(({ severity, fails_check }) => [severity, fails_check])).toEqual([['warning', undefined]]);
});
