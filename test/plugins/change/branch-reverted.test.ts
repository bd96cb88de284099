import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gitPlugin } from '../../../plugins/git/index.js';
import { act } from '../../support/act.ts';
import { repository } from '../../support/project.ts';
import { lines, watch } from './inspecting.ts';

const snapshotOf = async ({ root }) => (await act(gitPlugin, 'snapshot', {}, { root })).id;

function put(project, files) {
  for (const [path, text] of Object.entries(files)) {
    if (text === null) rmSync(project.path(path));
    else project.write({ [path]: text });
  }
}

const brief = ({ file, share, undoes_hunk, restored, removes_more }) =>
  [file, share.toFixed(2), undoes_hunk && 'hunk', ...restored.map(({ line }) => `:${line}`), removes_more && 'more']
    .filter(Boolean)
    .join(' ');

/** What each edit in turn takes back of an uncommitted branch. Null stands for no file. */
async function reversionsOf(base, branch, edits) {
  const project = repository(base);
  const branch_base = await snapshotOf(project);
  put(project, branch);
  const watching = await watch(project);
  const found = {};
  for (const [name, files] of Object.entries(edits)) {
    put(project, files);
    found[name] = (await watching.inspect({ branch_base })).branch_reverted.map(brief).join(', ');
    put(project, Object.fromEntries(Object.keys(files).map((path) => [path, { ...base, ...branch }[path] ?? null])));
  }
  return found;
}

test('a revert is told from a fix of the lines that the branch wrote', async () => {
  const user = (fields, ...rest) => lines('export interface User {', '  id: number;', ...fields, '}', ...rest);
  const [old, fresh] = [
    "export const greet = (u) => say('hi', u.name);",
    "export const greet = (u) => say('hi', u.title);",
  ];
  const [kept, added] = ['export const one = 1;', ['export function tidy() {', '  first();', '  second();', '}']];
  const file = ({ field = 'title', greet = fresh, end = added }) => ({
    'a.ts': user([`  ${field}: string;`], kept, greet, kept, ...end),
  });
  expect(
    await reversionsOf(file({ field: 'name', greet: old, end: [] }), file({}), {
      wholly: file({ field: 'name', greet: old, end: [] }),
      'one hunk, among other edits': file({ field: 'name', greet: fresh.replace('hi', 'hello') }),
      'beside a new line': file({ field: 'age: number;\n  name' }),
      'in another layout': file({ greet: 'export const greet = (u) =>\r\n  say(\r\n    "hi",\r\n    u.name,\r\n  )' }),
      'an addition': file({ end: [] }),
      'an addition, commented out': file({ end: added.map((line) => `// ${line}`) }),
      'a line of an addition': file({ end: added.toSpliced(1, 1) }),
      rewritten: file({ field: 'title?', end: ['export const tidy = both;'] }),
      'an altered line, deleted': file({ greet: '' }),
      'moved up': { 'a.ts': lines(...added) + file({ end: [] })['a.ts'] },
      'moved up and rewritten': {
        'a.ts': lines('export const tidy = () => {', '  first(1);', '  second(2);', '};') + file({ end: [] })['a.ts'],
      },
      'moved out': { ...file({ end: [] }), 'tidy.ts': lines(...added) },
      'only laid out anew': file({ greet: fresh.replace('=> ', '=>\n  ') }),
    }),
  ).toEqual({
    wholly: 'a.ts 1.00 hunk :3 :6 more',
    'one hunk, among other edits': 'a.ts 0.29 hunk :3',
    'beside a new line': 'a.ts 0.29 hunk :4',
    'in another layout': 'a.ts 0.71 hunk :6 :7 :8 :9',
    'an addition': 'a.ts 0.43 hunk more',
    'an addition, commented out': 'a.ts 0.43 hunk more',
    'a line of an addition': 'a.ts 0.14 more',
    rewritten: '',
    'an altered line, deleted': '',
    'moved up': '',
    'moved up and rewritten': '',
    'moved out': '',
    'only laid out anew': '',
  });
});

test('files that were renamed, added or deleted count, and imports only when a module is swapped back', async () => {
  const body = (limit) =>
    lines('export const a = 1;', 'export const b = 2;', 'export const c = 3;', `export const limit = ${limit};`);
  const base = {
    'old.ts': body(5),
    'gone.py': 'def gone():\n    return 1\n',
    'swap.ts': "import { map } from 'lodash';\nmap();\n",
    'unused.ts': "import { a } from './a';\na();\n",
    'yarn.lock': 'one\n',
  };
  const branch = {
    'old.ts': null,
    'new.ts': body(9),
    'gone.py': null,
    'added.go': 'package added\n',
    'swap.ts': "import { map } from 'remeda';\nmap();\n",
    'unused.ts': "import {\n  a,\n  b,\n} from './a';\nimport c from './c';\na();\n",
    'yarn.lock': 'two\n',
  };
  const back = (path) => ({ [path]: base[path] ?? null });
  expect(
    await reversionsOf(base, branch, {
      'in a renamed file': { 'new.ts': body(5) },
      'while renaming again': { 'new.ts': null, 'newer.ts': body(5) },
      'the rename': { 'new.ts': null, 'old.ts': body(9) },
      'a stand-in at the old path': { 'old.ts': "export * from './new';\n" },
      'a deletion': back('gone.py'),
      'a new file': back('added.go'),
      'a swap': back('swap.ts'),
      'unused imports': back('unused.ts'),
      'a lock file': back('yarn.lock'),
    }),
  ).toEqual({
    'in a renamed file': 'new.ts 1.00 hunk :4',
    'while renaming again': 'newer.ts 1.00 hunk :4',
    'the rename': 'old.ts 0.75 :1 :2 :3',
    'a stand-in at the old path': '',
    'a deletion': 'gone.py 1.00 hunk :1 :2',
    'a new file': 'added.go 1.00 hunk more',
    'a swap': 'swap.ts 1.00 hunk :1',
    'unused imports': '',
    'a lock file': '',
  });
});

test("what earlier fixes took back adds to the share, and their own lines are not the branch's", async () => {
  const file = (a, b, c) => ({ 'a.ts': lines(`a(${a});`, 'one();', `b(${b});`, 'two();', `c(${c});`) });
  const project = repository(file(0, 0, 0));
  const branch_base = await snapshotOf(project);
  project.write(file(1, 1, 0));
  const branch = { branch_base, branch_tip: await snapshotOf(project) };
  project.write(file(0, 1, 2));
  const watching = await watch(project);
  project.write(file(0, 1, 0));
  expect((await watching.inspect(branch)).branch_reverted).toEqual([]);
  project.write(file(0, 0, 2));
  expect((await watching.inspect(branch)).branch_reverted.map(brief)).toEqual(['a.ts 1.00 hunk :3']);
  expect(await watching.inspect()).not.toHaveProperty('branch_reverted');
});
