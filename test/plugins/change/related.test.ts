import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changePlugin } from '../../../plugins/change/index.js';
import { gitPlugin } from '../../../plugins/git/index.js';
import { act } from '../../support/act.ts';
import { repository } from '../../support/project.ts';
import { lines, policy } from './inspecting.ts';

test('a hunk is related by its file, by a name, or by an import in any language, and a long one is cut', async () => {
  const failing = {
    'web/app.ts': lines(
      "import {\n  a,\n} from './a.js';",
      "import b from '@/lib/b';",
      "import './moved';",
      "import 'zod/v4';",
    ),
    'py/app.py': 'from .models import User\nfrom pkg import tools as t\n',
    'cmd/main.go': 'package main\n\nimport (\n\t"example.com/app/store"\n)\n',
    'src/main.rs': 'use crate::net::{Client, Server};\n',
  };
  const imported = [
    'web/a.ts',
    'web/lib/b/index.ts',
    'py/models.py',
    'pkg/tools.py',
    'store/db.go',
    'cmd/flags.go',
    'src/net/mod.rs',
  ];
  const others = ['a.ts', 'py/other.py', 'other/db.go', 'tsconfig.json'];
  const all = (text) => Object.fromEntries([...imported, ...others].map((path) => [path, `${text} ${path}\n`]));
  const project = repository({
    ...failing,
    ...all('old'),
    'web/moved.ts': 'same\n',
    'far.ts': 'title\n',
    'yarn.lock': 'title\n',
  });
  const place = { root: project.root };
  const { id: since } = await act(gitPlugin, 'snapshot', {}, place);
  rmSync(project.path('web/moved.ts'));
  project.write({
    ...all('new'),
    'web/there.ts': 'same\n',
    'far.ts': 'subtitle\n',
    'yarn.lock': '',
    'dist/a.js': 'title\n',
  });
  project.write({ 'new.ts': lines('1', '2', '3', '4', '5', '6', 'x'.repeat(50)) });

  const places = [...Object.keys(failing).map((file) => ({ file, line: 1 })), { file: 'new.ts', line: 7 }];
  const limits = { always: ['tsconfig.json'], never: ['dist/**'], most_lines: 4, longest_line: 20 };
  const search = { since, places, names: ['title'], languages: policy.languages, ...limits };
  const { hunks, imports } = await act(changePlugin, 'related', search, place);
  const filesOf = (some) => some.map(({ file }) => file);
  expect(filesOf(hunks.filter(({ is_imported }) => is_imported))).toEqual([...imported, 'web/there.ts'].sort());
  expect(hunks.find(({ was }) => was)).toMatchObject({ was: 'web/moved.ts', status: 'renamed', text: '' });
  expect(hunks.filter(({ is_imported }) => !is_imported)).toMatchObject([
    { file: 'far.ts', text: '@@ -1,1 +1,1 @@\n-title\n+subtitle', distance: -1, changed_names: ['title'] },
    { file: 'new.ts', line: 1, distance: 3 },
    { file: 'new.ts', line: 5, distance: 0, text: expect.stringMatching(/\n\+5\n\+6\n\+x{18}…$/) },
    { file: 'tsconfig.json' },
  ]);
  expect(imports).toEqual(expect.arrayContaining(['zod/v4', 'pkg', 'example.com/app/store']));
});
