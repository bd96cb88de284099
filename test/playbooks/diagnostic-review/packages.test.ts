import { expect } from 'vitest';
import { runPlaybook } from '../../../runtime/index.ts';
import { repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { places, review } from './review.ts';

const manifest = (name, python, rest = '') =>
  `[project]\nname = "${name}"\nversion = "1"\nrequires-python = ">=${python}"\n${rest}\n`;
const afterEdit = (project, edited) =>
  runPlaybook('triage-tool-result', { cwd: project.root, inputs: { tool: 'Edit', edited } });

needs(
  'ruff',
  'ty',
  'mypy',
)('mypy is led round the files that stop it, and those are named', async () => {
  const project = repository({
    'mypy.ini': '[mypy]\n',
    'main.py': 'import broken\n\nA: int = broken.anything\nB: int = ""  # type: ignore[assignment]\nC: str = 1\n',
    'broken.py': 'x = = 1\n',
    'one/twin.py': 'X = 1\n',
    'two/twin.py': 'X = 2\n',
  });
  const result = await review(project, { pass: 'typecheck' });
  expect(new Set(places(result))).toEqual(new Set(['broken.py:1 syntax', 'main.py:5 assignment']));
  expect(result.outputs.skipped.map(({ file }) => file)).toEqual(['two/twin.py', 'broken.py']);

  project.write({ 'broken.py': 'anything = ""\nunrelated: int = ""\n' });
  const { message } = await afterEdit(project, 'main.py');
  expect(message).toContain('main.py:3:10 error assignment');
  expect(message).not.toContain('broken.py');

  // With nothing of mypy's in it, a baseline still has to say whose it is.
  await review(project, { pass: 'baseline', path: ['one'] });
  expect(JSON.parse(project.read('.fixbook/diagnostic-baseline.json')).type_checkers).toEqual(['mypy']);
});

needs(
  'ruff',
  'ty',
  'mypy',
)('each member of a workspace has its own checker, settings and Python', async () => {
  const project = repository({
    'pyproject.toml': '[tool.uv.workspace]\nmembers = ["packages/*"]\n',
    'script.py': 'from core import VALUE\n\nX: str = VALUE\n',
    'packages/core/pyproject.toml': manifest('core', '3.12', '[tool.ty.rules]\ndivision-by-zero = "error"'),
    'packages/core/src/core/__init__.py': 'import tomllib\n\nVALUE: int = 1\n\n\ndef untyped():\n    return 1 / 0\n',
    'packages/api/pyproject.toml': manifest('api', '3.10', 'dependencies = ["core"]\n[tool.mypy]\nstrict = true'),
    'packages/api/api.py': 'import tomllib\nfrom core import VALUE\n\nX: str = VALUE\n',
  });
  const result = await review(project, { pass: 'typecheck' });
  expect(places(result)).toEqual([
    'packages/api/api.py:1 import-not-found',
    'packages/api/api.py:4 assignment',
    'packages/core/src/core/__init__.py:7 division-by-zero',
    'script.py:3 invalid-assignment',
  ]);
  expect(result.outputs.packages).toMatchObject([
    { path: '.', type_checker: 'ty', tier: 'unconfigured' },
    { path: 'packages/api', type_checker: 'mypy', tier: 'partial', python_version: '3.10' },
    { path: 'packages/core', type_checker: 'ty', tier: 'partial', python_version: '3.12' },
  ]);
  expect((await afterEdit(project, 'packages/core/src/core/__init__.py')).message).toContain('division-by-zero');
});
