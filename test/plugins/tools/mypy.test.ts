import { expect, test } from 'vitest';
import { mypy } from '../../../plugins/tools/mypy/index.ts';
import { folder } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { briefly, measure } from './sample.ts';

const WRONG = 'x: int = ""\n';

needs('mypy')('only the files that its config names are checked, and notes join their error', async () => {
  const project = folder({ 'setup.cfg': '[mypy]\nfiles = a.py\n', 'a.py': 'int([])\n', 'b.py': WRONG });
  expect(mypy.isConfigured(project.root)).toBe(true);
  expect((await measure(mypy, project)).findings).toMatchObject([
    { file: 'a.py', code: 'call-overload', message: expect.stringMatching(/^No overload.*\nPossible overload/) },
  ]);
});

needs('mypy').for([
  { 'a/x.py': WRONG, 'b/x.py': WRONG },
  { 'pyproject.toml': '[tool.mypy\n', 'a.py': '' },
])('what keeps it from checking as the project means is a config error: %j', async (files) => {
  expect((await measure(mypy, folder(files))).findings).toMatchObject([{ kind: 'config', file: expect.any(String) }]);
});

test("its parser reads lines with and without columns, and leaves other tools' lines", () => {
  const findings = mypy.parser.text([
    'a.py:1: error: Name "y" is not defined  [name-defined]',
    'a.py:2:5:2:9: error: Missing return statement  [return]',
    'a.py:3: note: Revealed type is "int"',
    'a.c:4:1: error: unused variable  [unused]',
    'a.py:5:1: error[invalid-assignment] Not assignable',
  ]);
  expect(briefly(folder(), findings)).toEqual(['finding a.py:1 name-defined', 'finding a.py:2 return']);
});
