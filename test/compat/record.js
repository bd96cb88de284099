// Runs a built release on small projects, and keeps what it stored as fixtures. README.md says when to use it.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pack } from './archive.js';
import { publicNames } from './public-names.js';

if (process.argv.length < 3) {
  console.error('Usage: node test/compat/record.js <folder of a built release> [fixture]...');
  process.exit(2);
}
const installed = fs.realpathSync(process.argv[2]);
const commit = execFileSync('git', ['rev-parse', '--short=7', 'HEAD'], { cwd: installed, encoding: 'utf8' }).trim();
const fixtures = join(import.meta.dirname, 'fixtures', commit);
process.umask(0o022);

/** A home, a data folder and a project, all under one temporary `root`. */
function workplace() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'fixbook-record-')));
  const cwd = join(root, 'project');
  const env = {
    PATH: [join(installed, '.tools/bin'), process.env.PATH].join(delimiter),
    HOME: join(root, 'home'),
    XDG_DATA_HOME: join(root, 'data'),
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const write = (files) => {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(join(cwd, path)), { recursive: true });
      fs.writeFileSync(join(cwd, path), typeof content === 'string' ? content : `${JSON.stringify(content)}\n`);
    }
  };
  write({ '../home/.gitconfig': '[user]\n  name = Test\n  email = test@example.invalid\n' });
  fs.mkdirSync(cwd);
  const git = (...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8' }).trimEnd();
  return {
    root,
    cwd,
    env,
    write,
    git,
    /** Commits these files, and links the release's own dependencies in as the project's. */
    start(files, packages = {}) {
      write({ '.gitignore': 'node_modules\n__pycache__\n', ...files });
      git('init', '--quiet', '--template=', '--initial-branch=main');
      git('add', '--all');
      git('commit', '--quiet', '--message', 'Start');
      for (const [name, ours] of Object.entries(packages)) {
        const source = join(installed, 'node_modules', ours);
        fs.mkdirSync(join(cwd, 'node_modules/.bin'), { recursive: true });
        fs.symlinkSync(source, join(cwd, 'node_modules', name));
        const { bin } = JSON.parse(fs.readFileSync(join(source, 'package.json'), 'utf8'));
        for (const [command, script] of Object.entries(typeof bin === 'string' ? { [name]: bin } : bin))
          fs.symlinkSync(join('..', name, script), join(cwd, 'node_modules/.bin', command));
      }
    },
    /** Runs the release, which must end with this exit code. */
    fixbook(exit, ...args) {
      const argv = [join(installed, 'bin/run.js'), ...args, '--json'];
      const { status, stdout, stderr } = spawnSync(process.execPath, argv, { cwd, env, encoding: 'utf8' });
      if (status !== exit) throw new Error(`fixbook ${args.join(' ')} exited with ${status}:\n${stderr}${stdout}`);
      return JSON.parse(stdout);
    },
  };
}

const TYPESCRIPT = { typescript: 'typescript7' };
const tsconfig = (folder) => ({
  compilerOptions: { strict: true, noEmit: true, types: [], lib: ['es5'], module: 'preserve' },
  include: [folder],
});
const wrong = (name) => `export const ${name}: number = 'one';\n`;
const BROKEN = {
  'tsconfig.json': tsconfig('src'),
  'src/a.ts': wrong('a'),
  'src/b.ts': wrong('b'),
  'notes.md': 'Notes\n',
};
const RUFF = { 'ruff.toml': '[lint]\nselect = ["F"]\n' };
const USERS_WORK = { 'notes.md': 'Notes, not yet committed\n' };
const withAgent = (script) => ({
  'agent.sh': `${script}\necho '{"summary": "They were words, not numbers."}'\n`,
  '.fixbook/config.yaml': 'agent: { use: command, command: [sh, agent.sh] }\n',
});
const mend = (files) => `sed -i "s/'one'/1/" ${files}`;

/** What the release says of each of its runs, for a later one to say again. */
function accountOf({ fixbook }, result) {
  const runs = fixbook(0, 'runs');
  const items = result.playbook === 'fanout' ? runs.filter(({ batch }) => batch).map(({ run }) => run) : [];
  const views = [result.run, ...items].map((run) => {
    const steps = fixbook(0, 'explain', run).steps.map(({ playbook, state, rule }) => [playbook, state, rule ?? '']);
    const { files, patch } = fixbook(0, 'diff', run);
    const { attempts } = fixbook(0, 'report', run);
    return [run, { steps: steps.map((step) => step.join(' ').trim()).join('\n'), files, patch, attempts }];
  });
  return { result, runs, views: Object.fromEntries(views), replayed: fixbook(0, 'replay', result.run) };
}

/** With no agent, health-fix files every error. The test makes the repository again. */
function blockers(files, packages) {
  return ({ start, fixbook }) => {
    start(files, packages);
    return { said: fixbook(1, 'run', 'health-fix'), without: /^project\/\.git\// };
  };
}

// Two tests share their last name, which is all that the release keeps of a name under node:test.
const suite = (prelude, parametrised) => `${prelude}
const { value } = require('./value.cjs');
const check = () => require('node:assert').strictEqual(value, 1);

describe('cart', () => {
  describe('total', () => {
    test('adds up', () => check());
  });
  describe('tax', () => {
    test('adds up', () => check());
  });
  ${parametrised}
  test('passes', () => {});
});
test('top #1', () => check());
`;
const EACH = "test.each([2, 3])('holds %i items', () => check());";
const jsTests = (command, text, packages) =>
  blockers(
    {
      'package.json': { scripts: { test: command } },
      '.fixbook/config.yaml': 'checks:\n  test: npm test\n',
      'value.cjs': "exports.value = 'one';\n",
      'cart.test.js': text,
    },
    packages,
  );

const CART = 'import os\n\n\ndef total(prices: list[int]) -> int:\n    return sum(prices) + shipping\n';

/** Each gives what the release `said`, and perhaps a pattern for paths to go `without`. */
const RECORDINGS = {
  'finished-run'(place) {
    place.start({ ...BROKEN, ...withAgent(mend('src/a.ts src/b.ts')) }, TYPESCRIPT);
    place.write(USERS_WORK);
    return { said: accountOf(place, place.fixbook(0, 'run', 'health-fix')) };
  },
  // It waits in its second round, with the first one's fix kept and not yet committed.
  'paused-run'(place) {
    place.start(BROKEN, TYPESCRIPT);
    place.write(USERS_WORK);
    place.fixbook(3, 'run', 'health-fix', '--agent', 'manual');
    place.write({ 'src/a.ts': 'export const a: number = 1;\n' });
    return { said: accountOf(place, place.fixbook(3, 'resume')) };
  },
  'finished-batch'(place) {
    const job = `inputs:
  name: { type: string, required: true }
start: act
states:
  act:
    do: shell.run
    with:
      script: echo "$NAME" > "$NAME.txt"; test "$NAME" = good
      env: { NAME: "\${{ inputs.name }}" }
    next:
      worked: { when: result.ok, to: done }
      broke: { to: failed }
  done: { outcome: done }
  failed: { outcome: failed, exit: 1, say: It broke. }
`;
    place.start({ '.fixbook/playbooks/job.yaml': job });
    const result = place.fixbook(1, 'fanout', 'job', '--each', 'name=good,bad', '--jobs', '1', '--verify', 'true');
    return { said: accountOf(place, result) };
  },
  // One item has landed. The budget stopped the other in its work tree, before its agent was called.
  'paused-batch'(place) {
    const files = {
      ...{ 'a/tsconfig.json': tsconfig('.'), 'a/index.ts': wrong('a') },
      ...{ 'b/tsconfig.json': tsconfig('.'), 'b/index.ts': wrong('b') },
      ...withAgent(mend('"$(grep -o \'[ab]/index.ts\' | head -n 1)"')),
    };
    files['.fixbook/config.yaml'] += 'checks: { a: tsc -p a, b: tsc -p b }\n';
    place.start(files, TYPESCRIPT);
    const flags = ['--each', 'error-source=a,b', '--jobs', '1', '--budget', 'agent_calls=1'];
    return { said: accountOf(place, place.fixbook(3, 'fanout', 'health-fix', ...flags)) };
  },

  'blockers-tsc': blockers({ ...BROKEN, 'package.json': { scripts: { typecheck: 'tsc' } } }, TYPESCRIPT),
  'blockers-script': blockers(
    {
      'package.json': { scripts: { typecheck: 'tsc -p app' } },
      'app/tsconfig.json': tsconfig('.'),
      'app/a.ts': wrong('a') + wrong('again'),
    },
    TYPESCRIPT,
  ),
  'blockers-eslint': blockers(
    {
      'package.json': { scripts: { lint: 'eslint .' } },
      'eslint.config.mjs': "export default [{ rules: { 'no-undef': 'error' } }];\n",
      'src/a.js': 'export const a = one;\n',
    },
    { eslint: 'eslint' },
  ),
  'blockers-ruff': blockers({ ...RUFF, 'shop/a.py': 'a = one\n' }),
  'blockers-vitest': jsTests('vitest run --globals --no-cache', suite('', EACH), { vitest: 'vitest' }),
  'blockers-jest': jsTests('jest --runInBand', suite('', EACH), { jest: 'jest' }),
  'blockers-node-test': jsTests(
    'node --test',
    suite(
      "const { describe, test } = require('node:test');",
      'for (const count of [2, 3]) test(`holds ${count} items`, () => check());',
    ),
  ),
  'blockers-pytest': blockers({
    '.fixbook/config.yaml': 'checks:\n  test: pytest\n',
    'value.py': "value = 'one'\n",
    'test_cart.py': `import pytest
from value import value


def test_top():
    assert value == 1


class TestCart:
    @pytest.mark.parametrize("count", [2, "a - b"])
    def test_holds(self, count):
        assert value == 1

    class TestTotal:
        def test_adds_up(self):
            assert value == 1

    def test_passes(self):
        pass
`,
  }),

  // A fix is kept when it took three rounds. Only the store is recorded: the test brings another project.
  'learned-fix'({ start, fixbook }) {
    const third = `echo >> ../calls\n[ "$(wc -l < ../calls)" -lt 3 ] || ${mend('src/a.ts src/b.ts')}`;
    start({ ...BROKEN, ...withAgent(third) }, TYPESCRIPT);
    return { said: fixbook(0, 'run', 'health-fix'), without: /^(?!data\/)/ };
  },
  baseline({ start, fixbook }) {
    start({ ...RUFF, 'ty.toml': '', 'shop/cart.py': CART });
    return { said: fixbook(0, 'run', 'diagnostic-review', 'baseline'), without: /^project\/\.git\// };
  },
  ...Object.fromEntries(
    Object.entries({ init: [], 'init-with-agent': ['--agent', 'manual'] }).map(([name, flags]) => [
      name,
      ({ start, fixbook }) => {
        const tests = "require('node:test')('counts', () => require('node:assert').strictEqual('one', 1));\n";
        start({ ...BROKEN, 'package.json': { scripts: { test: 'node --test' } }, 'a.test.js': tests }, TYPESCRIPT);
        fixbook(0, 'init', ...flags);
        // The schemas are for editors only, and `init` writes them afresh.
        return { said: {}, without: /^project\/(\.git|\.fixbook\/schemas)\// };
      },
    ]),
  ),
};

const NEVER_KEPT = /^home\/|\/(__pycache__|\.pytest_cache|node_modules\/\.vite[\w-]*)(\/|$)|\/report\.html$/;
const isWanted = (name, path) =>
  (process.argv.length === 3 || process.argv.includes(name, 3)) && !fs.existsSync(join(fixtures, path));

async function record(name, path, work) {
  if (!isWanted(name, path)) return;
  console.error(`Recording ${name}...`);
  const place = workplace();
  try {
    await work(place);
  } finally {
    fs.rmSync(place.root, { recursive: true, force: true });
  }
}

fs.mkdirSync(fixtures, { recursive: true });
const scenarios = join(fixtures, 'scenarios');
await record('scenarios', 'scenarios', () => {
  fs.mkdirSync(scenarios);
  const playbooks = join(installed, 'playbooks');
  for (const path of fs.readdirSync(playbooks, { recursive: true }).filter((path) => path.endsWith('.test.yaml')))
    fs.copyFileSync(join(playbooks, path), join(scenarios, path.split('/').at(-1)));
});
await record('names', 'names.json', async ({ cwd, env }) => {
  const names = {};
  for (const [kind, list] of Object.entries(publicNames(installed, { cwd, env, scenarios })))
    names[kind] = await list();
  const oneLine = (list) => JSON.stringify(JSON.parse(list)).replaceAll('","', '", "');
  fs.writeFileSync(
    join(fixtures, 'names.json'),
    `${JSON.stringify(names, null, 2).replace(/\[\n.*?\n *\]/gs, oneLine)}\n`,
  );
});
for (const [name, run] of Object.entries(RECORDINGS)) {
  await record(name, `${name}.yaml`, (place) => {
    const { said, without } = run(place);
    const keeps = (path) => !NEVER_KEPT.test(path) && !without?.test(path);
    pack(fixtures, name, { root: place.root, installed, said, keeps });
  });
}

for (const path of fs.readdirSync(fixtures, { recursive: true })) {
  const file = join(fixtures, path);
  if (fs.statSync(file).isFile() && fs.readFileSync(file, 'utf8').includes(`${homedir()}/`)) {
    console.error(
      `${file} names a path in your home. Delete it, and record it with tools that are installed elsewhere.`,
    );
    process.exitCode = 1;
  }
}
