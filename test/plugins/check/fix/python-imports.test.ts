import { expect } from 'vitest';
import { folder } from '../../../support/project.js';
import { needs } from '../../../support/tools.js';
import { fixAll, side, texts } from './fixing.js';

const test = needs('ruff');
const config = { 'ruff.toml': 'target-version = "py311"\nlint.select = ["F401", "F811", "F541", "UP006"]\n' };

/** Fixes `{ path: [before, after] }`, and gives the reasons for what was kept. */
async function reasonsFor(cases, input = {}) {
  const project = folder({ ...config, ...side(cases, 0) });
  const { skipped } = await fixAll(project, 'ruff', input);
  expect(texts(project, cases)).toEqual(side(cases, 1));
  return skipped.map(({ reason }) => reason);
}

const ACTIVE = {
  call: ['from base import ALL\nALL.append(1)\n', ':2 calls ALL.append'],
  assigned_call: ['import atexit\nx = atexit.register(print)\n', ':2 calls atexit.register'],
  chained: ['import logging\nlogging.getLogger("a").setLevel(1)\n', ':2 calls logging.getLogger.setLevel'],
  decorator: ['from base import route\n@route("/")\ndef f(): ...\n', ':2 decorates with route'],
  orm: ['from django.db import models\nclass A(models.Model): ...\n', ':2 subclasses models.Model'],
  declarative: ['from base import Made\nclass A(Made): ...\n', ':2 subclasses Made'],
  hooked: ['from base import Child\nclass A(Child): ...\n', ':2 subclasses Child'],
  enumerated: ['import base\nclass A(base.Listed): ...\n', ':2 subclasses base.Listed'],
  meta: ['from base import Meta\nclass A(metaclass=Meta): ...\n', ':2 subclasses Meta'],
  patch: ['import json\ntry:\n    json.dumps = str\nfinally:\n    pass\n', ':3 assigns to json.dumps'],
  environment: ['\uFEFFimport os\r\nos.environ["A"] = "1"\r\n', ':2 assigns to os.environ'],
  listed: ['import readline  # noqa: F401\n', ' imports readline'],
};

const INERT = `"""Only definitions."""
import enum, logging, re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar
from base import Plain
if TYPE_CHECKING:
    import active.call
T = TypeVar("T")
log, WORD, HERE = logging.getLogger(__name__), re.compile("a"), Path(__file__).resolve().parent
NAMES = "a b".split()
COPY = NAMES[:]
COPY[0] = "c"
TABLE = {}
TABLE["a"] = 1
TABLE.update(b=2)
class Colour(enum.Enum):
    RED = enum.auto()
class Failure(ValueError): ...
@dataclass(frozen=True)
class Box(Plain, Generic[T]):
    items: list = field(default_factory=list)
    @property
    def size(self) -> "active.call": print(1)
    @size.setter
    def size(self, value): ...
if __name__ == "__main__":
    print(1)
`;

test("an import of the project's own stays when loading it does more than define names", async () => {
  const entries = Object.entries(ACTIVE);
  const reasons = await reasonsFor({
    'src/base.py': [
      'ALL = []\ndef route(path): ...\nMade = type("Made", (), {})\nclass Plain: ...\nclass Listed: ...',
      'class Meta(type): ...\nclass Hooked:\n    def __init_subclass__(cls): ...\nclass Child(Hooked): ...',
      'def listed(): return Listed.__subclasses__()\n',
    ].join('\n'),
    'src/active/__init__.py': '',
    ...Object.fromEntries(entries.map(([name, [text]]) => [`src/active/${name}.py`, text])),
    'src/inert.py': INERT,
    'src/cycle.py': 'from through import *\n',
    'src/through.py': 'from cycle import *\nfrom active import call as _\nclass A(Exception):\n    a = _\n',
    'tools/all.py': [
      `import base\nimport inert\nfrom active import ${entries.map(([name]) => name).join(', ')}\nbase\n`,
      `import base\nfrom active import ${entries.map(([name]) => name).join(', ')}\nbase\n`,
    ],
    'tools/indirect.py': 'import cycle\n',
  });
  expect(reasons).toEqual([
    ...entries.map(
      ([name, [, effect]]) =>
        `tools/all.py: the import of ${name} was kept, as loading it has an effect: src/active/${name}.py${effect}.`,
    ),
    expect.stringMatching(/^tools\/indirect.py: the import of cycle .* src\/active\/call.py:2 calls/),
  ]);
});

test('the other imports of the statement and the file go, and so does one whose module is loaded anyway', async () => {
  const cell = (source) => ({ cell_type: 'code', execution_count: null, metadata: {}, outputs: [], source });
  const notebook = (...lines) =>
    `${JSON.stringify({ cells: [cell(lines)], metadata: {}, nbformat: 4, nbformat_minor: 4 }, null, 1)}\n`;
  const reasons = await reasonsFor({
    'app/__init__.py': '',
    'app/hooks.py': 'print(1)\na = b = 1\n',
    'app/plain.py': '',
    'app/other.py': '',
    'app/server.py': 'from . import hooks\nrun = hooks\n',
    'app/ready.py': ['def ready():\n    from . import plain, hooks\n', 'def ready():\n    from . import hooks\n'],
    'inline.py': [
      '\uFEFFimport os, app.hooks, re, sys  # why\r\nimport json\r\nf"é"\r\n',
      '\uFEFFimport app.hooks  # why\r\n"é"\r\n',
    ],
    'lines.py': [
      'from app import (\r\n    plain,  # gone\r\n    hooks,  # stays\r\n    other\r\n)\r\n',
      'from app import (\r\n    hooks,  # stays\r\n)\r\n',
    ],
    'one_is_enough.py': ['from app.hooks import a, b\n', 'from app.hooks import a\n'],
    'used.py': ['from app.hooks import a\nfrom app.hooks import b\nb\n', 'from app.hooks import b\nb\n'],
    'after.py': ['from app.server import run\nimport app.hooks\nrun\n', 'from app.server import run\nrun\n'],
    'before.py': 'import app.hooks\nfrom app.server import run\nrun\n',
    'twice.py': ['import app.hooks\nimport app.hooks\n', 'import app.hooks\n'],
    'typed.py': [
      'import typing\nif typing.TYPE_CHECKING:\n    import app.hooks\n',
      'import typing\nif typing.TYPE_CHECKING:\n    pass\n',
    ],
    'third.py': [
      'import readline\nimport shop.signals\nfrom mpl_toolkits.mplot3d import Axes3D\nfrom django.db.models import signals\n',
      'import readline\nimport shop.signals\nfrom mpl_toolkits.mplot3d import Axes3D\n',
    ],
    'plot.ipynb': [
      notebook('%time\n', 'import pillow_avif\n', 'f"a"'),
      notebook('%time\n', 'import pillow_avif\n', '"a"'),
    ],
  });
  expect(reasons).toContain('plot.ipynb: the import of pillow_avif was kept, as it is in python_effect_imports.');
  expect(reasons).toHaveLength(10);
});

test('both lists can be replaced', async () => {
  const cases = { 'a.py': ['import readline, plugin, own\n', 'import plugin\n'], 'own.py': 'import x\nx.define()\n' };
  await reasonsFor(cases, { python_effect_imports: ['plugin'], python_inert_names: ['x.*'] });
});

test("pytest's fixtures and hooks stay", async () => {
  const reasons = await reasonsFor({
    'fixtures.py': 'from pytest import fixture as made\n@made(autouse=True)\ndef four(): ...\ndef plain(): ...\n',
    'hooks.py': 'def pytest_addoption(parser): ...\n',
    'tests/conftest.py': [
      'from fixtures import four, plain\nfrom hooks import pytest_addoption\nfrom lib import server, spare\nfrom lib.fixtures import auto\n',
      'from fixtures import four\nfrom hooks import pytest_addoption\nfrom lib import server\nfrom lib.fixtures import auto\n',
    ],
    'tests/test_a.py': [
      'import os\nfrom lib import client, spare\ndef test_a(server: int, client): ...\n',
      'from lib import client\ndef test_a(server: int, client): ...\n',
    ],
  });
  expect(reasons.map((reason) => reason.replace(/: the import of| was kept, as/g, ''))).toEqual([
    'tests/conftest.py four it is a pytest fixture.',
    'tests/conftest.py pytest_addoption pytest reads it.',
    'tests/conftest.py server it is a pytest fixture.',
    'tests/conftest.py auto it is a pytest fixture.',
    'tests/test_a.py client it is a pytest fixture.',
  ]);
});

test('a name that another file takes from the module stays, even when only a fix leaves it unused', async () => {
  const reasons = await reasonsFor({
    'pkg/__init__.py': '',
    'pkg/mod.py': ['from lib import a, b, c, d, e, f, g, h, i\n', 'from lib import a, b, c, d, e, f, g\n'],
    'pkg/near.py': 'from .mod import a as z\nz\n',
    'pkg/star.py': 'from .mod import *\nfrom lib import h\nb, h\n',
    'far.py': 'from pkg.star import c\nc\n',
    'reads.py': 'import pkg.mod\nfrom pkg import mod as m\npkg.mod.d.x, m.e, m.x.i\n',
    'patches.py': 'from pkg import mod\npatch("pkg.mod.f.x"), patch.object(mod, "g"), patch("other.mod.i")\n',
    'compat.py': ['from typing import List\nx: List[int]\n', 'from typing import List\nx: list[int]\n'],
    'old.py': 'from compat import List\nprint(List)\n',
  });
  expect(reasons.map((reason) => reason.split(' was kept, as ')[1])).toEqual([
    'old.py imports it from here.',
    'pkg/near.py imports it from here.',
    'pkg/star.py uses it through `import *`.',
    'far.py imports it from here.',
    'reads.py uses pkg.mod.d.x.',
    'reads.py uses m.e.',
    'patches.py names "pkg.mod.f.x".',
    'patches.py uses mod.g.',
  ]);
});
