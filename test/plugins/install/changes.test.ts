import { rmSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gitPlugin } from '../../../plugins/git/index.js';
import { installPlugin } from '../../../plugins/install/index.js';
import { act } from '../../support/act.ts';
import { folder, repository } from '../../support/project.ts';

const json = (value) => JSON.stringify(value);

/** The dependencies that differ between two sets of files, by name. */
async function changesOf(before, after, prepare = () => {}) {
  const project = repository(before);
  const { id: since } = await act(gitPlugin, 'snapshot', {}, { root: project.root });
  project.write(after);
  prepare(project);
  const { dependencies } = await act(installPlugin, 'changes', { since }, { root: project.root });
  return {
    project,
    named: Object.fromEntries(dependencies.map((one) => [one.name, one])),
    listed: dependencies.map(({ name, change, from, to, manifests }) => `${name} ${change} ${from}>${to} ${manifests}`),
  };
}

test("each JavaScript lock file gives the versions, in a workspace's members and catalogs too", async () => {
  const needing = (dependencies) => json({ dependencies });
  const side = (major) => ({
    'npm/package.json': `\ufeff${needing({ hoisted: '*', same: '^1.0.0', lagging: `^${major}.0.0` })}`,
    'npm/web/package.json': needing({ hoisted: '*', nested: `^${major}` }),
    'npm/package-lock.json': json({
      packages: {
        'node_modules/hoisted': { version: `1.${major}.0` },
        'node_modules/same': { version: '1.0.0' },
        'node_modules/lagging': { version: '1.4.0' },
        'node_modules/indirect': { version: `${major}.0.0` },
        'web/node_modules/nested': { version: `${major}.5.0` },
      },
    }),
    'pnpm/pnpm-workspace.yaml': `catalog:\n  listed: ^${major}.0.0\n`,
    'pnpm/ui/package.json': needing({ listed: 'catalog:', own: `workspace:^${major}` }),
    'pnpm/pnpm-lock.yaml': `importers:\n  ui:\n    dependencies:\n      listed:\n        version: ${major}.3.0(react@19.0.0)\npackages:\n`,
    'yarn/package.json': needing({ '@old/yarn': `^${3 - major}` }),
    'yarn/yarn.lock': `# v1\r\n\r\n"@old/yarn@*", "@old/yarn@^${3 - major}":\r\n  version "${3 - major}.1.1"\r\n`,
    'berry/package.json': json({ dependencies: { berry: '>=1' }, resolutions: { forced: `${major}.0.1` } }),
    'berry/yarn.lock': `__metadata:\n  version: 8\n\n"berry@npm:>=1":\n  version: ${major}.2.2\n`,
    'bun/package.json': needing({ bun: '*' }),
    'bun/bun.lock': `{ "packages": { "bun": ["bun@${major}.0.7", "", {}], }, }`,
  });
  const { listed, named } = await changesOf(
    {
      ...side(1),
      'old/package.json': needing({ moved: '1.0.0', dropped: '1.0.0' }),
      'broken/package.json': needing({ unknown: '1' }),
    },
    { ...side(2), 'new/package.json': needing({ moved: '1.0.0', fresh: '^3.1.0' }), 'broken/package.json': '{' },
    (project) => rmSync(project.path('old/package.json')),
  );
  expect(listed).toEqual([
    '@old/yarn downgraded 2.1.1>1.1.1 yarn/package.json',
    'berry upgraded 1.2.2>2.2.2 berry/package.json',
    'bun upgraded 1.0.7>2.0.7 bun/package.json',
    'dropped removed 1.0.0> old/package.json',
    'forced upgraded 1.0.1>2.0.1 berry/package.json',
    'fresh added >3.1.0 new/package.json',
    'hoisted upgraded 1.1.0>1.2.0 npm/package.json,npm/web/package.json',
    'lagging upgraded 1.4.0>2.0.0 npm/package.json',
    'listed upgraded 1.3.0>2.3.0 pnpm/ui/package.json',
    'nested upgraded 1.5.0>2.5.0 npm/web/package.json',
  ]);
  expect([named.hoisted.is_major, named.nested.is_major]).toEqual([false, true]);
});

test('unmet peers are found in both directions, as each package resolves them, and a linked changelog is not one', async () => {
  const store = 'node_modules/.pnpm/core@2/node_modules';
  const manifest = (name, version, peerDependencies, more) => json({ name, version, peerDependencies, ...more });
  const { named, project } = await changesOf(
    { 'package.json': json({ dependencies: { core: '^1.0.0', sly: '1.0.0' } }) },
    {
      'package.json': json({ dependencies: { core: '^2.0.0', sly: '2.0.0' } }),
      [`${store}/core/package.json`]: manifest(
        'core',
        '2.4.0',
        { host: '>=5', absent: '*', spare: '*', met: '^1' },
        { peerDependenciesMeta: { spare: { optional: true } } },
      ),
      [`${store}/core/History.md`]: '',
      [`${store}/host/package.json`]: manifest('host', '4.0.0'),
      'node_modules/host/package.json': manifest('host', '5.0.0'),
      'node_modules/met/package.json': manifest('met', '1.1.0-beta.1', { core: '1 || 2' }),
      'node_modules/@core/plugin/package.json': manifest('@core/plugin', '1.2.0', { core: '^1' }),
      'node_modules/sly/package.json': manifest('sly', '2.0.0'),
    },
    ({ path }) => {
      symlinkSync(path(`${store}/core`), path('node_modules/core'));
      symlinkSync(path('package.json'), path('node_modules/sly/CHANGELOG.md'));
    },
  );
  expect(named.core).toMatchObject({ from: '1.0.0', to: '2.4.0', changelog: project.path(`${store}/core/History.md`) });
  expect(named.core.unmet_peers).toEqual([
    { package: 'core', version: '2.4.0', peer: 'host', range: '>=5', found: '4.0.0' },
    { package: 'core', version: '2.4.0', peer: 'absent', range: '*', found: '' },
    { package: '@core/plugin', version: '1.2.0', peer: 'core', range: '^1', found: '2.4.0' },
  ]);
  expect(named.sly.changelog).toBe('');
});

test('Python, Go and Cargo have their two versions, and what is installed', async () => {
  const caches = folder({
    'go/example.com/!big/mod/v2@v2.0.1/CHANGES': '',
    'cargo/registry/src/index/rand-0.9.1/Cargo.toml': '[package]\nversion = "0.9.1"\n',
    'cargo/registry/src/index/rand-0.9.1/CHANGELOG.md': '',
  });
  vi.stubEnv('GOMODCACHE', caches.path('go')).stubEnv('CARGO_HOME', caches.path('cargo'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const locked = (...pairs) =>
    pairs.map(([name, version]) => `[[package]]\nname = "${name}"\nversion = "${version}"\n`).join('');
  const site = '.venv/lib/python3.12/site-packages';
  const { listed, named, project } = await changesOf(
    {
      '.gitignore': '.venv\n',
      'pyproject.toml': '[project]\ndependencies = ["Data_Lib[fast]>=1.9,<2", "capped>=3"]\n',
      'uv.lock': locked(['data-lib', '1.10.2'], ['capped', '3.1']),
      'requirements-dev.txt': '-r other.txt\npinned==1.0 \\\n  --hash=sha256:1\n',
      'go.mod': 'require example.com/Big/mod v1.5.0\nrequire (\n\texample.com/far v1.0.0 // indirect\n)\n',
      'Cargo.toml': '[workspace.dependencies]\nrand = { version = "0.8" }\n',
      'Cargo.lock': locked(['rand', '0.7.3'], ['rand', '0.8.5']),
    },
    {
      'pyproject.toml': '[project]\ndependencies = ["Data_Lib[fast]~=2.1; python_version > \'3\'", "capped<3"]\n',
      'uv.lock': locked(['data-lib', '2.5.0'], ['capped', '3.1']),
      'requirements-dev.txt': '-r other.txt\npinned==2.0rc1 \\\n  --hash=sha256:2\n',
      [`${site}/data_lib-2.5.0.dist-info/METADATA`]: 'Requires-Dist: later; python_version < "3"\n',
      [`${site}/web-0.9.dist-info/METADATA`]: 'Requires-Dist: data-lib (>=1.6,!=1.7,<2.0)\n',
      'go.mod': 'require (\n\texample.com/Big/mod/v2 v2.0.1 // (new)\n\texample.com/far v1.1.0 // indirect\n)\n',
      'Cargo.toml': '[workspace.dependencies]\nrand = { version = "0.9" }\n',
      'Cargo.lock': locked(['rand', '0.8.5'], ['rand', '0.9.1']),
    },
  );
  expect(listed).toEqual([
    'capped downgraded 3.1> pyproject.toml',
    'data-lib upgraded 1.10.2>2.5.0 pyproject.toml',
    'example.com/Big/mod/v2 upgraded v1.5.0>v2.0.1 go.mod',
    'pinned upgraded 1.0.0>2.0.0-rc.1 requirements-dev.txt',
    'rand upgraded 0.8.5>0.9.1 Cargo.toml',
  ]);
  expect(named).toMatchObject({
    'data-lib': {
      changelog: project.path(`${site}/data_lib-2.5.0.dist-info/METADATA`),
      unmet_peers: [{ package: 'web', version: '0.9', peer: 'data-lib', range: '>=1.6,!=1.7,<2.0', found: '2.5.0' }],
    },
    'example.com/Big/mod/v2': {
      was: 'example.com/Big/mod',
      changelog: caches.path('go/example.com/!big/mod/v2@v2.0.1/CHANGES'),
    },
    rand: { is_major: true, changelog: caches.path('cargo/registry/src/index/rand-0.9.1/CHANGELOG.md') },
  });
});

test.each([
  [
    'marked headings',
    (title) => `## [${title}](https://example.com/1.0.0...9.0.0) - 2024-01-02`,
    (title) => `### ${title}`,
  ],
  ['underlined ones', (title) => `${title} / 02.01.2024\n=====`, (title) => `${title}\n-----`],
  ['those of reStructuredText', (title) => `-----\nVersion ${title}\n-----`, (title) => `${title}\n~~~~~`],
  ['bare lines', (title) => `2024-01-02: Version ${title} (stable)`, (title) => `### ${title}`],
])('a changelog with %s gives the entries after one version, up to the other', async (_, release, part) => {
  const log = [
    [release('2.1.0'), '* Too new.'],
    [
      release('2.0.0'),
      part('Needs Node 18.0'),
      '* Removed `parse` ([#1](https://example.com/1)).\n  - Use `read`.\n* Faster.',
    ],
    ['```sh\n# 1.0.0\n```'],
    [release('2.0.0-beta.1'), 'A preview of parser.'],
    [release('1.9.0'), '* Too old.'],
  ];
  const { root, path } = folder({ NEWS: `\ufeff${log.flat().join('\n\n')}\n`.replaceAll('\n', '\r\n') });
  const wanted = { path: path('NEWS'), from: '1.9.0', to: 'v2.0.0', names: ['parse'] };
  expect((await act(installPlugin, 'changelog', wanted, { root })).entries).toEqual([
    {
      version: '2.0.0',
      heading: 'Needs Node 18.0',
      text: '* Removed `parse` (#1).\n  - Use `read`.',
      names: ['parse'],
    },
    { version: '2.0.0', heading: 'Needs Node 18.0', text: '* Faster.\n```sh\n# 1.0.0\n```', names: [] },
    { version: '2.0.0-beta.1', heading: '', text: 'A preview of parser.', names: [] },
  ]);
});
