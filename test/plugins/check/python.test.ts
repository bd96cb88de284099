import { describe, expect } from 'vitest';
import { folder } from '../../support/project.js';
import { needs } from '../../support/tools.js';
import { brief, check, outputOf, run } from './check.js';

const FILES = {
  'a b.py': 'import os\ndef f(a: int):\n    return y\nf("s")\n',
  'bad.py': 'x = = 1\n',
  'pyproject.toml': '[tool.ruff]\nfix = true\nfix-only = true\nlint.select = ["F"]\n',
};

describe.each([
  {
    tool: 'ruff',
    expected: ['finding a b.py:1 F401', 'finding a b.py:3 F821', 'syntax bad.py:1 invalid-syntax'],
    commands: ['full', 'concise', 'json', 'json-lines', 'full --preview'].map(
      (format) => `ruff check --isolated --select F --output-format ${format}`,
    ),
  },
  {
    tool: 'ty',
    expected: [
      'finding a b.py:3 unresolved-reference',
      'finding a b.py:4 invalid-argument-type',
      'syntax bad.py:1 invalid-syntax',
    ],
    commands: ['full', 'concise', 'gitlab'].map((format) => `ty check --output-format ${format}`),
  },
  {
    tool: 'pyright',
    expected: ['finding a b.py:3 reportUndefinedVariable', 'finding a b.py:4 reportArgumentType', 'syntax bad.py:1'],
    commands: ['pyright'],
  },
])('$tool', ({ tool, expected, commands }) => {
  const test = needs(tool);

  test('changes no file, and each of its formats refers to the diagnostics that we measure', async () => {
    const project = folder(FILES);
    const before = project.contents();
    const measured = await run(project, tool);
    expect(project.contents()).toEqual(before);
    expect([...new Set(brief(measured))]).toEqual(expected);
    for (const command of commands) {
      const parsed = await check(project, 'parse', { text: outputOf(project, command, { FORCE_COLOR: '1' }) });
      expect(parsed.sources, command).toEqual([tool]);
      expect(
        parsed.diagnostics.map(({ kind }) => kind),
        command,
      ).toEqual(measured.diagnostics.map(({ kind }) => kind));
      const selection = await check(project, 'select', {
        diagnostics: measured.diagnostics,
        wanted: parsed.diagnostics,
      });
      expect(selection, command).toMatchObject({ others: [], absent: [] });
    }
  });

  test('with no Python file is not called clean', async () => {
    await expect(run(folder({ 'a.txt': '' }), tool)).rejects.toMatchObject({ code: 'nothing-checked' });
  });

  test('reports a broken config as a config error', async () => {
    const project = folder({ 'a.py': 'x = 1\n', 'pyproject.toml': `[tool.${tool}\n` });
    expect((await run(project, tool)).diagnostics).toMatchObject([{ kind: 'config', file: 'pyproject.toml' }]);
  });
});

needs('ruff')("ruff's fix is the suggestion, and a path that looks like an option is a path", async () => {
  const project = folder({ ...FILES, '--fix.py': 'import os\n' });
  expect((await run(project, 'ruff', { paths: ['--fix.py'] })).diagnostics).toMatchObject([
    { file: '--fix.py', suggestion: 'Remove unused import: `os`' },
  ]);
});

needs('ruff')('a file that ruff cannot read is not called clean', async () => {
  const project = folder({ ...FILES, 'latin.py': Buffer.from('x = "\xe9"\n', 'latin1') });
  expect((await run(project, 'ruff', { paths: ['latin.py'] })).diagnostics).toMatchObject([{ kind: 'unreadable' }]);
});

needs('ruff', 'ty')('joined checkers give one result, and their mixed output is told apart', async () => {
  const project = folder({ ...FILES, 'bad.py': '' });
  expect((await run(project, 'ty+ruff')).diagnostics.map(({ source }) => source)).toEqual(['ty', 'ty', 'ruff', 'ruff']);
  const text = outputOf(
    project,
    'ruff check --isolated --select F --output-format json; ty check --output-format gitlab; ty check',
  );
  const { diagnostics } = await check(project, 'parse', { text });
  expect(diagnostics.map(({ tool }) => tool)).toEqual(['ruff', 'ruff', 'ty', 'ty', 'ty', 'ty']);
});
