// Links the outside programs that tests need into .tools/bin, installing those that this machine lacks.
// `node scripts/setup-tools.js ruff ty` gets only those. A program that cannot be had is a warning: its tests skip.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';

/**
 * For each program, the packages that provide it to each kind of installer. `npm test` needs none `onRequest`.
 * One with an `env` is started by a script that sets it, as are those `beside` it, which must be of its release.
 */
const PROGRAMS = {
  ruff: { python: ['ruff'], conda: ['ruff'] },
  ty: { python: ['ty'], conda: ['ty'] },
  pyright: { python: ['pyright'], conda: ['pyright', 'nodejs=20'] },
  pytest: { python: ['pytest'], conda: ['pytest'] },
  mypy: { python: ['mypy'], conda: ['mypy'] },
  python3: { conda: ['python'] },
  pnpm: { npm: ['pnpm@10'], file: '../node_modules/.bin/pnpm' },
  turbo: { npm: ['turbo@2'], file: '../node_modules/.bin/turbo' },
  yarn: { npm: ['@yarnpkg/cli-dist@4'], file: '../node_modules/.bin/yarn' },
  go: {
    conda: ['go-nocgo'],
    beside: ['gofmt'],
    probe: 'version',
    // Under a new HOME, each test file would compile the standard library again and have telemetry on.
    env: 'GOCACHE="$tools/go-cache" TEST_TELEMETRY_DIR="$tools/go-telemetry" GOPROXY=off GOTOOLCHAIN=local',
    // `go telemetry off` would change the user's own setting.
    settings: { 'go-telemetry/mode': 'off' },
  },
  cargo: {
    conda: ['rust'],
    beside: ['rustc', 'rustdoc', 'rustfmt', 'cargo-fmt', 'cargo-clippy', 'clippy-driver'],
    env: 'CARGO_NET_OFFLINE=true',
  },
  bd: { conda: ['beads'] },
  'redis-server': { conda: ['redis-server'], debian: ['redis-server'] },
  ...(process.platform === 'linux' && { bwrap: { conda: ['bubblewrap'], debian: ['bubblewrap'] } }),
  // Git 2.45 or later. Under a name that starts with `git-`, it would take the rest for a subcommand.
  'reftable-git': { conda: ['git'], file: 'git' },
  actionlint: { conda: ['actionlint'] },
  chromium: { debian: ['chromium'] },
  'node-20': { oldest: ['nodejs=20'], file: 'node', onRequest: true },
  'node-22': { middle: ['nodejs=22'], file: 'node', onRequest: true },
  'node-newest': { newest: ['nodejs'], file: 'node', onRequest: true },
  task: { conda: ['go-task'], onRequest: true },
  lobster: { npm: ['@clawdbot/lobster'], file: '../node_modules/.bin/lobster', isScript: true, onRequest: true },
};

/** Coding agents come from npm at these versions, never from PATH, and this script never runs them. */
const AGENTS = {
  claude: { from: '@anthropic-ai/claude-code@2.1.358', file: `@anthropic-ai/claude-code-linux-${process.arch}/claude` },
  codex: { from: '@openai/codex@0.177.3', file: '.bin/codex' },
  pi: { from: '@earendil-works/pi-coding-agent@0.74.2', file: '.bin/pi' },
  gemini: { from: '@google/gemini-cli@0.72.0', file: '.bin/gemini' },
};

const NPM_FLAGS = ['--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];

function withMicromamba(folder, packages) {
  const verb = existsSync(join(folder, 'conda-meta')) ? 'install' : 'create';
  return [['micromamba', verb, '--yes', '--prefix', folder, '--channel', 'conda-forge', ...packages]];
}

/** Tried in order. Each fills a folder of its own, with the programs in its bin/. */
const INSTALLERS = {
  uv: {
    takes: 'python',
    commands: (folder, packages) => [
      ['uv', 'venv', '--allow-existing', folder],
      ['uv', 'pip', 'install', '--python', folder, ...packages],
    ],
  },
  pip: {
    takes: 'python',
    commands: (folder, packages) => [
      ['python3', '-m', 'venv', folder],
      [join(folder, 'bin/python'), '-m', 'pip', 'install', '--retries=1', '--timeout=10', ...packages],
    ],
  },
  micromamba: { takes: 'conda', commands: withMicromamba },
  // A folder has room for one Node.
  'micromamba-20': { takes: 'oldest', commands: withMicromamba },
  'micromamba-22': { takes: 'middle', commands: withMicromamba },
  'micromamba-newest': { takes: 'newest', commands: withMicromamba },
  'npm-programs': {
    takes: 'npm',
    commands: (folder, packages) => [['npm', 'install', '--prefix', folder, ...NPM_FLAGS, ...packages]],
  },
  // This one installs for the whole machine, so it is used only by root, as in CI.
  ...(process.getuid?.() === 0 && {
    apt: {
      takes: 'debian',
      bin: '/usr/bin',
      commands: (_, packages) => [
        ['apt-get', 'update'],
        ['apt-get', 'install', '--yes', '--no-install-recommends', ...packages],
      ],
    },
  }),
};

const tools = resolve(import.meta.dirname, '../.tools');
const bin = join(tools, 'bin');
const wrapped = join(tools, 'wrapped');
const isLinked = (name) => existsSync(join(bin, name)) && (!PROGRAMS[name]?.env || existsSync(join(wrapped, name)));

/** Tests have a HOME of their own, under which a version manager's shim may find nothing to run. */
function reallyRuns(program, probe = '--version') {
  const home = mkdtempSync(join(tmpdir(), 'fixbook-probe-'));
  const options = { cwd: home, env: { ...process.env, HOME: home }, stdio: 'ignore', timeout: 60_000 };
  const { status } = spawnSync(program, [probe], options);
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  return status === 0;
}

function link(program, folder, name) {
  mkdirSync(folder, { recursive: true });
  rmSync(join(folder, name), { force: true });
  symlinkSync(program, join(folder, name));
}

function wrap(program, name, env) {
  link(program, wrapped, name);
  const script = `#!/bin/sh
tools=$(cd "$(dirname "$0")/.." && pwd -P)
${env} exec "$tools/wrapped/${name}" "$@"
`;
  mkdirSync(bin, { recursive: true });
  rmSync(join(bin, name), { force: true });
  writeFileSync(join(bin, name), script, { mode: 0o755 });
}

function linkFrom(folders, name) {
  const { file = name, isScript, probe, beside = [], env, settings = {} } = PROGRAMS[name];
  const isWhole = (path) => existsSync(path) && beside.every((other) => existsSync(join(dirname(path), other)));
  const program = folders
    .map((folder) => resolve(folder, file))
    .find((path) => isWhole(path) && (isScript || reallyRuns(path, probe)));
  if (!program) return;
  if (!env) return link(program, bin, name);
  for (const one of [...beside, name]) wrap(join(dirname(program), one), one, env);
  for (const [path, text] of Object.entries(settings)) {
    mkdirSync(dirname(join(tools, path)), { recursive: true });
    writeFileSync(join(tools, path), text);
  }
}

/** The folder of the programs behind rustup's proxies, which find no toolchain under another HOME. */
function rustToolchain() {
  const env = { ...process.env, RUSTUP_AUTO_INSTALL: '0' };
  const { status, stdout } = spawnSync('rustc', ['--print', 'sysroot'], { encoding: 'utf8', env });
  return status === 0 ? [join(stdout.trim(), 'bin')] : [];
}

/** Returns why it failed, if it did. */
function runAll(commands) {
  for (const [program, ...args] of commands) {
    const { status, error, stderr } = spawnSync(program, args, { encoding: 'utf8', timeout: 600_000 });
    if (error) return error.code === 'ENOENT' ? 'not installed' : error.message;
    if (status !== 0) return stderr.trim().split('\n').at(-1) || `exit ${status}`;
  }
}

/** .tools/bin is on the tests' PATH, so an agent there must refuse to start outside test/support/isolated.ts. */
function launcherOf(name) {
  return `#!/bin/sh
# ${AGENTS[name].from}
if [ "$FIXBOOK_TEST_ISOLATED" != 1 ] || [ "$(ip -o link show up | cut -d: -f2)" != ' lo' ]; then
  echo 'Tests run ${name} only through test/support/isolated.ts.' >&2
  exit 126
fi
exec "$(dirname "$0")/../npm/node_modules/${AGENTS[name].file}" "$@"
`;
}

function getAgents(names) {
  const stale = names.filter((name) => !isLinked(name) || readFileSync(join(bin, name), 'utf8') !== launcherOf(name));
  // Their isolation needs Linux's namespaces.
  if (stale.length === 0 || process.platform !== 'linux') return;
  console.error(`Getting ${stale.join(', ')} for the tests...`);
  const folder = join(tools, 'npm');
  mkdirSync(bin, { recursive: true });
  const failure = runAll([
    ['npm', 'install', '--prefix', folder, ...NPM_FLAGS, ...stale.map((name) => AGENTS[name].from)],
  ]);
  for (const name of stale) {
    rmSync(join(bin, name), { force: true });
    if (!failure && existsSync(join(folder, 'node_modules', AGENTS[name].file))) {
      writeFileSync(join(bin, name), launcherOf(name), { mode: 0o755 });
    } else console.error(`warning: could not get ${name} (${failure ?? 'no build for this machine'}). Its tests skip.`);
  }
}

const known = [...Object.keys(PROGRAMS), ...Object.keys(AGENTS)];
const named = process.argv.length > 2 ? process.argv.slice(2) : known.filter((name) => !PROGRAMS[name]?.onRequest);
const unknown = named.find((name) => !known.includes(name));
if (unknown) {
  console.error(`"${unknown}" is not one of ${known.join(', ')}.`);
  process.exit(2);
}
getAgents(named.filter((name) => name in AGENTS));

const wanted = named.filter((name) => name in PROGRAMS);
const missing = () => wanted.filter((name) => !isLinked(name));

const path = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
for (const name of missing()) if (!PROGRAMS[name].file) linkFrom(name === 'cargo' ? rustToolchain() : path, name);
if (missing().length > 0) console.error(`Getting ${missing().join(', ')} for the tests...`);

const failures = [];
for (const [installer, { takes, commands, bin: elsewhere }] of Object.entries(INSTALLERS)) {
  const names = missing().filter((name) => PROGRAMS[name][takes]);
  if (names.length === 0) continue;
  const folder = join(tools, installer);
  const packages = names.flatMap((name) => PROGRAMS[name][takes]);
  const failure = runAll(commands(folder, packages));
  for (const name of names) linkFrom([elsewhere ?? join(folder, 'bin')], name);
  failures.push(`  ${installer}: ${failure ?? 'installed, but the program does not run'}`);
}

if (missing().length > 0) {
  console.error(`warning: could not get ${missing().join(', ')}. Their tests skip, or fail under CI=true.`);
  console.error(failures.join('\n'));
}
