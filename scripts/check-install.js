// Installs fixbook as users do, from `npm pack` and from a git URL, on the oldest and the newest Node, and uses each
// installation. It needs the npm registry, so it is no part of `npm test`.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';

const root = join(import.meta.dirname, '..');
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'fixbook-install-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

const IDENTITY = { NAME: 'Check', EMAIL: 'check@example.invalid' };
for (const role of ['AUTHOR', 'COMMITTER'])
  for (const [key, value] of Object.entries(IDENTITY)) process.env[`GIT_${role}_${key}`] = value;
Object.assign(process.env, { XDG_DATA_HOME: join(scratch, 'data'), XDG_CACHE_HOME: join(scratch, 'xdg-cache') });

/** A shell for one folder, with that Node first on PATH. It gives what a command printed, and checks its exit code. */
function shellIn(cwd, node = process.execPath) {
  const own = process.env.PATH.split(delimiter).filter((folder) => !folder.endsWith('node_modules/.bin'));
  const env = { ...process.env, PATH: [dirname(node), join(root, '.tools/bin'), ...own].join(delimiter) };
  return async (command, exit = 0) => {
    const {
      code = 0,
      stdout,
      stderr,
    } = await promisify(execFile)('sh', ['-c', command], { cwd, env }).catch((error) => error);
    assert.equal(code, exit, `\`${command}\` in ${cwd}:\n${stdout}${stderr}`);
    return stdout;
  };
}

const COMMIT_ALL = 'git init --quiet && git add --all && git commit --quiet --message=Start';

async function pack(folder) {
  const printed = await shellIn(folder)(`npm pack --silent --pack-destination '${scratch}'`);
  return join(scratch, printed.trim().split('\n').at(-1));
}

const plugin = await pack(join(root, 'test/install/outside-plugin'));

async function sources() {
  const copy = join(scratch, 'source');
  const filter = (path) => !/^(node_modules|dist|\.tools|\.git)$/.test(relative(root, path));
  fs.cpSync(root, copy, { recursive: true, filter });
  await shellIn(copy)(COMMIT_ALL);
  return { 'npm pack': await pack(root), 'a git URL': `git+file://${copy}` };
}

async function check(label, spec, node) {
  const home = fs.mkdtempSync(join(scratch, 'user-'));
  const sh = shellIn(home, node);
  fs.writeFileSync(join(home, 'package.json'), '{ "type": "module" }');
  await sh(`npm install --no-audit --no-fund --prefer-offline '${spec}'`);
  const size = `${(await sh('npm ls --all --parseable')).trim().split('\n').length - 1} packages, ${(await sh('du -sm node_modules')).split('\t')[0]} MB`;

  const fixbook = join(home, 'node_modules/.bin/fixbook');
  const run = async (example, args, exit, variables = '') => {
    const project = join(home, example.split('/').at(-1));
    if (!fs.existsSync(project)) {
      fs.cpSync(join(root, example), project, { recursive: true });
      await shellIn(project)(COMMIT_ALL);
    }
    return JSON.parse(await shellIn(project, node)(`${variables} '${fixbook}' ${args} --json`, exit));
  };
  const repair = await run('examples/broken-typescript', 'run health-fix');
  assert.deepEqual([repair.outcome, repair.outputs.initial, repair.outputs.remaining], ['pass', 7, 0]);
  const review = await run('examples/diagnostic-review', 'run diagnostic-review', 1);
  assert(
    review.outputs.findings.some(({ scope }) => scope.kind === 'function'),
    'No finding has a parsed scope.',
  );
  assert.match((await run('examples/diagnostic-review', 'graph fix --format svg')).graph, /<svg/);

  const consumer = 'test/install/consumer';
  assert.equal((await run(consumer, 'run greet')).message, 'Hello, world.');
  // The recipe is in Python, so it needs the grammar that the package ships as well as ast-grep.
  const { passed, failed } = await run(consumer, 'test .fixbook/recipes');
  assert.deepEqual({ passed, failed }, { passed: 1, failed: 0 });
  const queue = await run(consumer, "worker --queue redis://127.0.0.1:1 --allow '*'", 2);
  assert.match(queue.error.hint, /npm install bullmq ioredis/);
  assert.equal(await sh('cd consumer && node use-library.js'), 'Hello, library.\n');

  // The plugin's programs are on PATH, as they would be after a global install.
  await sh(`npm install --no-audit --no-fund --prefer-offline '${plugin}'`);
  const withPrograms = `PATH='${dirname(fixbook)}':"$PATH"`;
  await sh(`${withPrograms} node node_modules/fixbook-plugin-notes/todo.test.js`);
  const notes = await run('test/install/notes', 'run health-fix', 0, withPrograms);
  assert.deepEqual([notes.outcome, notes.outputs.initial, notes.outputs.remaining], ['pass', 1, 0]);
  assert.match(await sh('git -C notes show HEAD:plan.txt'), /^Done: /m);
  await sh('cp node_modules/fixbook-plugin-notes/*.js consumer');
  await sh(`cd consumer && ../node_modules/.bin/tsc --typeRoots '${join(root, 'node_modules/@types')}'`);

  const installed = join(home, 'node_modules/fixbook');
  const links = fs.readFileSync(join(installed, 'README.md'), 'utf8').match(/(?<=\]\()(?!https?:|#)[^)#]+/g);
  assert.deepEqual(
    [...links, 'LICENSE'].filter((link) => !fs.existsSync(join(installed, link))),
    [],
  );
  console.log(`From ${label}, on Node ${(await sh('node --version')).trim()}: works (${size}).`);
}

const nodes = ['node-20', 'node-newest'].map((name) => fs.realpathSync(join(root, '.tools/bin', name)));
for (const [label, spec] of Object.entries(await sources()))
  await Promise.all(nodes.map((node) => check(label, spec, node)));
