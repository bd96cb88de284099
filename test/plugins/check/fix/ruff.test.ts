import { expect } from 'vitest';
import { folder } from '../../../support/project.js';
import { needs } from '../../../support/tools.js';
import { fix, fixAll, measure, remaining } from './fixing.js';

const test = needs('ruff');
const config =
  'target-version = "py311"\nunsafe-fixes = true\nlint.select = ["F401", "F541", "F841", "UP006", "I001"]\n';

test('only safe fixes are made, whatever the config says, and BOM and CRLF stay', async () => {
  const body = 'def f():\r\n    unused = sys.argv, re\r\n';
  const project = folder({
    'ruff.toml': `fix = true\n${config}`,
    'a.py': `\uFEFFimport sys, os, re\r\n\r\n\r\n${body}`,
  });
  await fixAll(project, 'ruff');
  expect(project.read('a.py')).toBe(`\uFEFFimport re\r\nimport sys\r\n\r\n\r\n${body}`);
  expect(await remaining(project, 'ruff')).toEqual(['a.py F841']);
  expect(project.exists('.ruff_cache')).toBe(false);
});

test('findings that were not given stay, and those that a fix uncovers go', async () => {
  const project = folder({
    'ruff.toml': config.replace(', "I001"', ''),
    'a.py': '\uFEFFimport os\r\nfrom typing import List\r\n\r\nx: List[int] = ["😀", f"a", f"b"]\r\n',
  });
  const found = await measure(project, 'ruff');
  const chosen = ['UP006', 'F541'].map((code) => found.findLast((one) => one.code === code));
  await fix(project, chosen);
  expect(project.read('a.py')).toBe('\uFEFFimport os\r\n\r\nx: list[int] = ["😀", f"a", "b"]\r\n');
});

test('fixes that together would empty a block are made one after the other', async () => {
  const project = folder({
    'ruff.toml': 'lint.select = ["F401", "F541"]\n',
    'a.py': 'x = f"a"\nif x:\n    import os\n    import re\n',
  });
  const found = await measure(project, 'ruff');
  const { skipped } = await fix(project, found.slice(1));
  expect(project.read('a.py')).toBe('x = f"a"\nif x:\n    pass\n');
  expect(skipped).toEqual([]);
});
