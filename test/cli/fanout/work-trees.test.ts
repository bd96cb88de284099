import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { needs } from '../../support/tools.ts';
import { withJob } from './own-playbook.ts';
import { branchesOf, landedIn, statusesOf } from './reviewed.ts';

const fanout = async (project, ...flags) => (await fixbook(project, ['fanout', 'job', '--json', ...flags])).json;
const said = ({ outputs }) => outputs.items.map(({ message }) => message.trim());

test('installed packages are usable, and workspace packages resolve inside the work tree', async () => {
  const project = withJob(
    `echo "module.exports = '$NAME'" > packages/own/index.js; node -p "require('@ws/own') + require('theirs')"; own`,
    {
      'package.json': '{ "workspaces": ["packages/*"] }',
      'packages/own/package.json': '{ "name": "@ws/own" }',
      'packages/own/index.js': "module.exports = 'main';",
      'packages/own/cli.js': "#!/usr/bin/env node\nconsole.log(require('./index.js'));",
    },
  );
  project.write({
    'node_modules/theirs/index.js': "module.exports = '!';",
    'node_modules/@ws/.keep': '',
    'node_modules/.bin/.keep': '',
  });
  symlinkSync('../../packages/own', project.path('node_modules/@ws/own'));
  symlinkSync('../@ws/own/cli.js', project.path('node_modules/.bin/own'));
  const json = await fanout(project, '--each', 'name=edited');
  expect(said(json)).toEqual(['edited!\nedited']);
  expect(project.read('packages/own/index.js')).toContain('main');
  expect(project.read('node_modules/theirs/index.js')).toContain('!');
});

needs('python3')("a virtual environment's editable install imports from the work tree", async () => {
  const project = withJob(
    `echo "WHO = '$NAME'" > src/own.py; .venv/bin/python -c 'import own, theirs; print(own.WHO, theirs.X)'`,
    {
      'src/own.py': "WHO = 'main'",
    },
  );
  execFileSync('python3', ['-m', 'venv', '--without-pip', '.venv'], { cwd: project.root });
  const site = execFileSync(project.path('.venv/bin/python'), ['-c', 'import site; print(site.getsitepackages()[0])']);
  const packages = String(site).trim().slice(project.root.length);
  project.write({ [`${packages}/own.pth`]: `${project.path('src')}\n`, [`${packages}/theirs.py`]: 'X = 1' });
  const json = await fanout(project, '--each', 'name=edited');
  expect(said(json)).toEqual(['edited 1']);
  expect(project.git('diff', '--name-only', 'HEAD', json.outputs.branches[0].branch)).toBe('src/own.py');
});

test('a project in a subfolder, a submodule and odd names all work', async () => {
  const library = repository({ 'lib.txt': 'from the submodule' });
  const top = withJob('');
  const job = withJob('cat ../lib/lib.txt > "./$NAME"').read('.fixbook/playbooks/job.yaml');
  top.write({ 'app/.fixbook/playbooks/job.yaml': job });
  top.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', library.root, 'lib');
  top.git('commit', '--quiet', '--message', 'Add a submodule');
  const names = ['-é "x"', '../y z'];
  top.write({ 'app/items.jsonl': `\ufeff${names.map((name) => JSON.stringify({ name })).join('\r\n\r\n')}\r\n` });
  const json = await fanout(top, '-C', 'app', '--items', 'items.jsonl');
  const { branch } = json.outputs.branches[0];
  expect(top.git('diff', '-z', '--name-only', 'HEAD', branch).split('\0')).toEqual(['app/-é "x"', 'y z', '']);
  expect(top.git('show', `${branch}:y z`)).toBe('from the submodule');
});

test('work that no commit can hold keeps its item from landing, and is not lost', async () => {
  const project = withJob('touch "$NAME"; if [ $NAME = a ]; then echo edited > lib/lib.txt; else git init -q own; fi');
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', repository({ 'lib.txt': '' }).root, 'lib');
  project.git('commit', '--quiet', '--message', 'Add a submodule');
  const json = await fanout(project, '--each', 'name=a,b');
  expect(statusesOf(json)).toEqual({ a: 'error', b: 'error' });
  expect(said(json)).toEqual([expect.stringContaining('lib/lib.txt'), expect.stringContaining('own/')]);
  expect((await fixbook(project, ['diff', json.outputs.items[0].run])).stdout).toContain('+edited');
  expect(branchesOf(project)).toHaveLength(2);
});

test('a submodule that .gitmodules does not list stops nothing', async () => {
  const project = withJob('touch "$NAME"', { '.gitmodules': '' });
  project.git('update-index', '--add', '--cacheinfo', `160000,${project.git('rev-parse', 'HEAD')},stray`);
  project.git('commit', '--quiet', '--message', 'Add a stray link');
  expect(statusesOf(await fanout(project, '--each', 'name=a'))).toEqual({ a: 'landed' });
});

test('a result that git cannot add is still in its run', async () => {
  const project = withJob('echo work > a.bin', { '.gitattributes': '*.bin filter=broken\n' });
  project.git('config', 'filter.broken.clean', 'false');
  project.git('config', 'filter.broken.required', 'true');
  const [{ status, run }] = (await fanout(project, '--each', 'name=a')).outputs.items;
  expect([status, (await fixbook(project, ['diff', run])).stdout]).toEqual(['error', expect.stringContaining('+work')]);
});

test("hooks in an ignored folder, as husky's are, still run", async () => {
  const project = withJob('touch "$NAME"');
  project.write({ '.husky/_/.gitignore': '*', '.husky/_/pre-commit': '#!/bin/sh\necho No; exit 1' });
  project.git('config', 'core.hooksPath', '.husky/_');
  expect(statusesOf(await fanout(project, '--each', 'name=a'))).toEqual({ a: 'refused' });
});

test('--copy takes a folder, edits to copies are kept, and what would stop the merge is named', async () => {
  const project = withJob('cat local/a >> notes.txt && echo more >> local/a', { '.gitignore': 'local\n' });
  project.write({ 'local/a': 'copied\n', 'notes.txt': 'mine\n' });
  const json = await fanout(project, '--each', 'name=a', '--copy', 'local');
  expect(json.outputs.items).toMatchObject([{ status: 'landed', saved: [expect.stringMatching(/local\/a$/)] }]);
  expect(json.message).toMatch(/move aside.*\n +notes\.txt/);
});

test('with no tests a result lands unverified and says so, and --verify decides when it is given', async () => {
  const project = withJob('touch "$NAME"');
  const unverified = await fanout(project, '--each', 'name=a');
  expect(unverified.outputs.items).toMatchObject([{ status: 'landed', verified: false }]);
  expect(unverified.message).toContain('1 result landed unverified');
  const json = await fanout(project, '--each', 'name=a,b', '--jobs', '1', '--verify', 'test ! -e b');
  expect(statusesOf(json)).toEqual({ a: 'landed', b: 'broken' });
  expect(json.outputs.items[0].verified).toBe(true);
});

test('a URL is cloned, its result is pushed when asked, and a repository that cannot be had fails alone', async () => {
  const [remote, bare] = [repository({ 'a.txt': 'a' }), folder()];
  remote.git('branch', 'release');
  remote.git('commit', '--quiet', '--allow-empty', '--message', 'Later');
  const project = withJob('touch "$NAME"');
  const items = [
    { repo: `file://${remote.root}`, ref: 'release' },
    { repo: `file://${bare.root}` },
    { repo: bare.root },
  ];
  project.write({ 'items.json': JSON.stringify(items) });
  const json = await fanout(project, '--items', 'items.json', '--name', 'new', '--set', 'fanout.push=true');
  expect(json.outputs.items.map(({ status }) => status)).toEqual(['landed', 'error', 'error']);
  expect(json.outputs.items[2].message).toContain('not in a git repository');
  expect(remote.git('rev-parse', `fixbook/${json.run}/result^`)).toBe(remote.git('rev-parse', 'release'));
  expect(branchesOf(project)).toEqual([]);
});

test("an item's question pauses the batch, and the answer goes to that item", async () => {
  const ask = {
    approve: 'Make ${{ inputs.name }}?',
    next: { yes: { when: 'result.approved', to: 'act' }, no: { to: 'failed' } },
  };
  const project = withJob('touch "$NAME"', {}, { ask });
  const resume = async (answer) => (await fixbook(project, ['resume', answer, '--json'])).json;
  expect((await fanout(project, '--each', 'name=a,b')).outputs.question).toBe('a: Make a?');
  expect((await resume('--reject')).outputs.question).toBe('b: Make b?');
  const json = await resume('--approve');
  expect(statusesOf(json)).toEqual({ a: 'failed', b: 'landed' });
  expect(landedIn(project, json)).toEqual(['chore: job b']);
});

test('a dry run names each item, and makes nothing', async () => {
  const project = withJob('touch "$NAME"');
  const { would } = await fanout(project, '--each', 'name=a,b,a', '--dry-run');
  expect(would.filter((line) => line.startsWith('run the playbook'))).toHaveLength(2);
  expect([branchesOf(project), project.exists('.git/fixbook')]).toEqual([[], false]);
});

test.each([
  [[], '', 'fanout needs its items'],
  [['--each', 'nmae=a'], '', 'Did you mean "name"?'],
  [['--each', 'name='], '', 'has no values'],
  [['--items', '-'], '{"name": "a"}\n{name: b}', 'stdin:2: This is not JSON'],
  [['--items', '-'], '{"name": "a"}\n\n{"name": 3}', 'stdin:3: '],
  [['--items', '-'], '"a"', 'An item is an object'],
  [['--items', '-'], '{"name": "a", "repo": "gone"}', 'There is no folder'],
  [['--items', '-'], '{"name": "a", "repo": "https://me:pw@example.invalid/a"}', 'has credentials'],
  [['--items', '-'], '{"name": "a"}\n{"name": "b", "ref": "v1"}', 'the same "ref"'],
  [['--items', '-'], '{"name": "a", "ref": "v1"}', 'no branch, tag or commit "v1"'],
  [['--each', 'name=a', '--set', 'fanout.jbos=2'], '', 'Did you mean "jobs"?'],
  [['--each', 'name=a', '--queue', 'localhost'], '', 'not the URL of a Redis server'],
])('fanout %j with %j starts no item, and says why', async (flags, stdin, message) => {
  const project = withJob('touch "$NAME"');
  const { exit, stderr } = await fixbook(project, ['fanout', 'job', ...flags], { stdin });
  expect(stderr).toContain(message);
  expect([exit, branchesOf(project)]).toEqual([2, []]);
});
