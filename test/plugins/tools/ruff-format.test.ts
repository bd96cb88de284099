import { expect, test } from 'vitest';
import { ruffFormat } from '../../../plugins/tools/astral/ruff-format/index.ts';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { withCall } from './sample.ts';

test.for([
  [{ 'pyproject.toml': '[tool.ruff.format]\n' }, true],
  [{ 'ruff.toml': 'format.quote-style = "single"\n' }, true],
  [{ 'ruff.toml': '[lint]\n' }, false],
])('%j configures it: %s', ([files, expected]) => {
  expect(ruffFormat.isConfigured(folder(files).root)).toBe(expected);
});

test('it rewrites unless it is told to check', () => {
  const calls = [['format'], ['format', '--diff'], ['check']];
  expect(calls.map((args) => ruffFormat.understand(args, '.'))).toEqual(['rewrites', 'checks', null]);
});

needs('ruff')('formatting leaves files that are excluded, broken or not Python', async () => {
  const files = { 'a.py': 'x=1\n', 'made.py': 'x=1\n', 'broken.py': 'x = = 1\n', '.gitignore': 'a/b\n' };
  const project = folder({ ...files, 'ruff.toml': 'format.exclude = ["made.py"]\n' });
  await withCall(ruffFormat, project, ruffFormat.usual([]), (request) =>
    ruffFormat.formatter.format({ ...request, files: Object.keys(files) }),
  );
  expect(Object.keys(files).map(project.read)).toEqual(Object.values({ ...files, 'a.py': 'x = 1\n' }));
});

test.for([
  'Would reformat: a b.py',
  'a b.py:1:2: unformatted: File would be reformatted',
  '--- a b.py\n+++ a b.py\n@@ -1 +1 @@\n1 file would be reformatted',
])('its parser reads %j', (log) => {
  expect(ruffFormat.parser.text(log.split('\n'))).toMatchObject([{ file: 'a b.py', line: 0, code: 'format' }]);
});
