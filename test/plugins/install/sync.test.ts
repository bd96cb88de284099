import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { gitPlugin } from '../../../plugins/git/index.js';
import { installPlugin } from '../../../plugins/install/index.js';
import { runPlaybook } from '../../../runtime/index.js';
import { act } from '../../support/act.js';
import { fixbook } from '../../support/cli.js';
import { checkout, folder, repository } from '../../support/project.js';

const { ecosystems } = parse(
  readFileSync(join(checkout, 'playbooks/shared/undoing/sync-installed.yaml'), 'utf8'),
).policy;
const json = JSON.stringify;
const IGNORE = { '.gitignore': 'node_modules\n.venv\n' };

async function staleAfter(project, edit, more = {}) {
  const { id: since } = await act(gitPlugin, 'snapshot', {}, project);
  project.write(edit);
  return (await act(installPlugin, 'stale', { since, ecosystems, ...more }, project)).installs;
}

test('scripts, settings, comments and layout declare nothing', async () => {
  const project = repository({
    'package.json': json({ dependencies: { a: '1', b: '1' } }),
    'broken/package.json': json({ dependencies: { a: '1' } }),
    'yarn.lock': 'a@1:\n  version "1"\n',
    'pyproject.toml': '[project]\ndependencies = ["a"]\n',
    'requirements.txt': 'a==1\n',
    'go.mod': 'module x\nrequire a v1.0.0\n',
  });
  const edit = {
    'package.json': `\uFEFF${json({ scripts: { a: 'b' }, dependencies: { b: '1', a: '1' }, devDependencies: {} })}`,
    'broken/package.json': '{',
    'yarn.lock': 'a@1:\r\n  version "1"\r\n',
    'pyproject.toml': '[project]\ndependencies = [\n  "a",\n]\n[tool.ruff]\nfix = true\n',
    'requirements.txt': '# Pinned\na==1  # why\n',
    'go.mod': 'module x\n\nrequire a v1.0.0 // indirect\n',
    'node_modules/a/package.json': json({ dependencies: { c: '1' } }),
  };
  expect(await staleAfter(project, edit)).toEqual([]);
});

test("a member is installed at its workspace's top, and links to another checkout are not the project's own", async () => {
  const user = folder({ 'node_modules/a/index.js': '' });
  const project = repository({
    ...IGNORE,
    'package.json': json({ workspaces: ['packages/*'], packageManager: 'pnpm@10.0.0' }),
    'pnpm-lock.yaml': '',
    'node_modules/.modules.yaml': '',
    'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\n',
    'ignored/.gitignore': 'yarn.lock',
    'ignored/yarn.lock': '',
  });
  mkdirSync(project.path('each/node_modules'), { recursive: true });
  symlinkSync(user.path('node_modules/a'), project.path('each/node_modules/a'));
  mkdirSync(project.path('whole'));
  symlinkSync(user.path('node_modules'), project.path('whole/node_modules'));
  const manifests = ['each', 'ignored', 'packages/a', 'whole'].map((at) => [
    `${at}/package.json`,
    json({ dependencies: { a: '2' } }),
  ]);
  const edit = { ...Object.fromEntries(manifests), 'crates/a/Cargo.toml': '[dependencies]\nb = "1"\n' };
  expect(await staleAfter(project, edit)).toMatchObject([
    { folder: 'each', is_borrowed: true },
    { folder: 'ignored', install: '', present: ['yarn.lock'], is_locked: false },
    {
      folder: '.',
      changed: ['packages/a/package.json'],
      is_borrowed: false,
      is_locked: true,
      package_manager: 'pnpm@10.0.0',
    },
    { folder: 'whole', is_borrowed: true },
    { folder: '.', ecosystem: 'rust' },
  ]);
});

test.each([
  [false, ['by-hand', 'gone']],
  [true, ['gone']],
])('with undone %s, Python drops %j, and keeps what is declared elsewhere or needed', async (undone, dropped) => {
  const site = '.venv/lib/python3.12/site-packages';
  const extras = (version) => `[project.optional-dependencies]\ndev = ["moved>=${version}"]\ngpu = ["absent"]\n`;
  const project = repository({
    ...IGNORE,
    'requirements.txt': 'kept==1\nGone==1\nneeded\nmoved\nby_hand\n',
    'pyproject.toml': extras(1),
    '.venv/pyvenv.cfg': '',
    [`${site}/kept-1.dist-info/METADATA`]: 'Requires-Dist: needed>=1\nRequires-Dist: gone; extra == "x"\n',
    ...Object.fromEntries(
      ['gone', 'needed', 'moved', 'by_hand'].map((name) => [`${site}/${name}-1.dist-info/METADATA`, '']),
    ),
  });
  const later = new Date(Date.now() + 3_600_000);
  for (const name of ['gone', 'needed', 'moved']) utimesSync(project.path(`${site}/${name}-1.dist-info`), later, later);
  const edit = { 'requirements.txt': 'kept==2\n', 'pyproject.toml': extras(2) };
  expect(await staleAfter(project, edit, { undone })).toMatchObject([
    { requirements: ['moved>=2', '-r', 'requirements.txt'], extras: ['dev'], dropped },
  ]);
});

const EDIT_AND_UNDO = `start: note
states:
  note: { do: git.snapshot, next: edit }
  edit: { do: shell.run, with: { script: "sed -i.bak s/v1/v2/ package.json && rm *.bak" }, next: follow }
  follow: { call: sync-installed, with: { since: "\${{ steps.note.id }}" }, next: look }
  look: { do: shell.run, with: { script: "cat node_modules/dep/index.js" }, next: back }
  back: { do: git.restore, with: { snapshot: "\${{ steps.note.id }}" }, next: frozen }
  frozen: { call: sync-installed, with: { since: "\${{ steps.back.replaced }}", undone: true }, next: again }
  again: { do: file.write, with: { path: kept.txt, content: kept }, next: done }
  done: { outcome: pass, outputs: { followed: "\${{ steps.follow.outputs.files }}", seen: "\${{ steps.look.stdout }}" } }
`;

test.each([
  ['', ['package-lock.json']],
  ['--no-package-lock', []],
])('what `npm install %s` made follows an edit, and then its undoing', async (flag, followed) => {
  const dep = (version) => ({
    [`v${version}/package.json`]: json({ name: 'dep', version: `${version}.0.0` }),
    [`v${version}/index.js`]: `version ${version}`,
  });
  const project = repository({
    ...{ ...IGNORE, ...dep(1), ...dep(2), '.npmrc': 'offline=true\nupdate-notifier=false\n' },
    'package.json': json({ name: 'p', dependencies: { dep: 'file:v1' } }),
    '.fixbook/playbooks/main.yaml': EDIT_AND_UNDO,
  });
  execSync(`npm install --no-audit ${flag} && git add -A && git commit -q --allow-empty -m Lock`, {
    cwd: project.root,
  });
  const { run, outputs } = await runPlaybook('main', { cwd: project.root });
  expect(outputs).toEqual({ followed, seen: 'version 2' });
  expect(project.read('node_modules/dep/index.js')).toBe('version 1');
  expect(project.git('status', '--porcelain')).toBe('?? kept.txt');
  if (flag === '') expect((await fixbook(project, ['undo', run])).stdout).toContain('install them again');
});
