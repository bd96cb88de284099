// Links the outside programs that tests need into .tools/bin. It installs those that this machine lacks, after saying so.
// A program that cannot be had is a warning: its tests skip.
//   node scripts/setup-tools.js [--dry-run] [--apt] [PROGRAM...]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** Coding agents come from npm at these versions, never from PATH, and this script never runs them. */
const AGENTS = {
  claude: {
    mb: 320,
    agent: ['@anthropic-ai/claude-code@2.1.358'],
    file: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  },
  codex: { mb: 400, agent: ['@openai/codex@0.177.3'], file: '.bin/codex' },
  pi: { mb: 170, agent: ['@earendil-works/pi-coding-agent@0.74.2'], file: '.bin/pi' },
  gemini: { mb: 120, agent: ['@google/gemini-cli@0.72.0'], file: '.bin/gemini' },
};

/**
 * For each program, its rough size on disk and the packages that provide it to each kind of installer. No test needs one
 * that is `onRequest`. One with an `env` is started by a script that sets it, as are those `beside` it, which must be of
 * its release.
 */
const PROGRAMS = {
  ruff: { mb: 25, python: ['ruff'], conda: ['ruff'] },
  ty: { mb: 40, python: ['ty'], conda: ['ty'] },
  pyright: { mb: 40, python: ['pyright'], conda: ['pyright', 'nodejs=20'] },
  pytest: { mb: 10, python: ['pytest'], conda: ['pytest'] },
  mypy: { mb: 60, python: ['mypy'], conda: ['mypy'] },
  python3: { mb: 250, conda: ['python'] },
  pnpm: { mb: 25, npm: ['pnpm@10'], file: '.bin/pnpm' },
  turbo: { mb: 65, npm: ['turbo@2'], file: '.bin/turbo' },
  yarn: { mb: 5, npm: ['@yarnpkg/cli-dist@4'], file: '.bin/yarn' },
  go: {
    mb: 330,
    conda: ['go-nocgo'],
    beside: ['gofmt'],
    probe: 'version',
    // Under a new HOME, each test file would compile the standard library again and have telemetry on.
    env: 'GOCACHE="$tools/go-cache" TEST_TELEMETRY_DIR="$tools/go-telemetry" GOPROXY=off GOTOOLCHAIN=local',
    // `go telemetry off` would change the user's own setting.
    settings: { 'go-telemetry/mode': 'off' },
  },
  cargo: {
    mb: 1500,
    conda: ['rust'],
    beside: ['rustc', 'rustdoc', 'rustfmt', 'cargo-fmt', 'cargo-clippy', 'clippy-driver'],
    env: 'CARGO_NET_OFFLINE=true',
  },
  bd: { mb: 100, conda: ['beads'] },
  'redis-server': { mb: 50, conda: ['redis-server'], debian: ['redis-server'] },
  // Git 2.45 or later. Under a name that starts with `git-`, it would take the rest for a subcommand.
  'reftable-git': { mb: 180, conda: ['git'], file: 'git' },
  actionlint: { mb: 10, conda: ['actionlint'] },
  chromium: { mb: 600, debian: ['chromium'] },
  // The sandbox and the agents' isolation need Linux's namespaces.
  ...(process.platform === 'linux' && { bwrap: { mb: 5, conda: ['bubblewrap'], debian: ['bubblewrap'] }, ...AGENTS }),
  'node-20': { mb: 250, oldest: ['nodejs=20'], file: 'node', onRequest: true },
  'node-22': { mb: 250, middle: ['nodejs=22'], file: 'node', onRequest: true },
  'node-newest': { mb: 250, newest: ['nodejs'], file: 'node', onRequest: true },
  task: { mb: 50, conda: ['go-task'], onRequest: true },
  lobster: { mb: 10, npm: ['@clawdbot/lobster'], file: '.bin/lobster', isScript: true, onRequest: true },
};

const NPM_FLAGS = ['--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];
const NPM = {
  program: 'npm',
  from: 'the npm registry',
  bin: 'node_modules',
  commands: (folder, packages) => [['npm', 'install', '--prefix', folder, ...NPM_FLAGS, ...packages]],
};
const MICROMAMBA = {
  program: 'micromamba',
  from: 'conda-forge',
  commands(folder, packages) {
    const verb = existsSync(join(folder, 'conda-meta')) ? 'install' : 'create';
    return [['micromamba', verb, '--yes', '--prefix', folder, '--channel', 'conda-forge', ...packages]];
  },
};

/** In order of preference. Each but apt fills the folder of its name in .tools, with the programs in `bin`. */
const INSTALLERS = {
  uv: {
    takes: 'python',
    program: 'uv',
    from: 'PyPI',
    commands: (folder, packages) => [
      ['uv', 'venv', '--allow-existing', folder],
      ['uv', 'pip', 'install', '--python', folder, ...packages],
    ],
  },
  pip: {
    takes: 'python',
    program: 'python3',
    from: 'PyPI',
    commands: (folder, packages) => [
      ['python3', '-m', 'venv', folder],
      [join(folder, 'bin/python'), '-m', 'pip', 'install', '--retries=1', '--timeout=10', ...packages],
    ],
  },
  micromamba: { takes: 'conda', ...MICROMAMBA },
  // A folder has room for one Node.
  'micromamba-20': { takes: 'oldest', ...MICROMAMBA },
  'micromamba-22': { takes: 'middle', ...MICROMAMBA },
  'micromamba-newest': { takes: 'newest', ...MICROMAMBA },
  'npm-programs': { takes: 'npm', ...NPM },
  npm: { takes: 'agent', ...NPM },
  apt: {
    takes: 'debian',
    program: 'apt-get',
    from: "Debian's packages",
    bin: '/usr/bin',
    commands: (_, packages) => [
      ['apt-get', 'update'],
      ['apt-get', 'install', '--yes', '--no-install-recommends', ...packages],
    ],
  },
};

const tools = resolve(import.meta.dirname, '../.tools');
const bin = join(tools, 'bin');
const wrapped = join(tools, 'wrapped');
const onPath = (process.env.PATH ?? '').split(delimiter).filter(Boolean);

function isLinked(name) {
  const { agent, env } = PROGRAMS[name];
  if (!existsSync(join(bin, name))) return false;
  return agent ? readFileSync(join(bin, name), 'utf8') === launcherOf(name) : !env || existsSync(join(wrapped, name));
}

/** Tests have a HOME of their own, under which a version manager's shim may find nothing to run. */
function reallyRuns(program, probe = '--version') {
  // It is left in place, since a program may go on writing there after it has ended, as Go's telemetry does.
  const home = join(tools, 'probe-home');
  mkdirSync(home, { recursive: true });
  const options = { cwd: tmpdir(), env: { ...process.env, HOME: home }, stdio: 'ignore', timeout: 60_000 };
  return spawnSync(program, [probe], options).status === 0;
}

function link(program, folder, name) {
  mkdirSync(folder, { recursive: true });
  rmSync(join(folder, name), { force: true });
  symlinkSync(program, join(folder, name));
}

function writeScript(name, script) {
  mkdirSync(bin, { recursive: true });
  rmSync(join(bin, name), { force: true });
  writeFileSync(join(bin, name), script, { mode: 0o755 });
}

function wrap(program, name, env) {
  link(program, wrapped, name);
  const script = `#!/bin/sh
tools=$(cd "$(dirname "$0")/.." && pwd -P)
${env} exec "$tools/wrapped/${name}" "$@"
`;
  writeScript(name, script);
}

function linkFrom(folders, name) {
  const { file = name, agent, isScript, probe, beside = [], env, settings = {} } = PROGRAMS[name];
  const isWhole = (path) => existsSync(path) && beside.every((other) => existsSync(join(dirname(path), other)));
  const program = folders
    .map((folder) => resolve(folder, file))
    .find((path) => isWhole(path) && (agent || isScript || reallyRuns(path, probe)));
  if (!program) return;
  if (agent) return writeScript(name, launcherOf(name));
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
    if (error) return error.message;
    if (status !== 0) return stderr.trim().split('\n').at(-1) || `exit ${status}`;
  }
}

/** .tools/bin is on the tests' PATH, so an agent there must refuse to start outside test/support/isolated.ts. */
function launcherOf(name) {
  return `#!/bin/sh
# ${AGENTS[name].agent}
if [ "$FIXBOOK_TEST_ISOLATED" != 1 ] || [ "$(ip -o link show up | cut -d: -f2)" != ' lo' ]; then
  echo 'Tests run ${name} only through test/support/isolated.ts.' >&2
  exit 126
fi
exec "$(dirname "$0")/../npm/node_modules/${AGENTS[name].file}" "$@"
`;
}

/** Each of these programs, under the first of these installers that has it. */
function planFor(names, installers) {
  const chosen = (name) => installers.find((installer) => PROGRAMS[name][INSTALLERS[installer].takes]);
  return installers
    .map((installer) => ({ installer, names: names.filter((name) => chosen(name) === installer) }))
    .filter(({ names }) => names.length > 0);
}

function announce(plan) {
  const size = (names) => `about ${names.reduce((sum, name) => sum + PROGRAMS[name].mb, 0)} MB`;
  console.error(`To install, ${size(plan.flatMap(({ names }) => names))} in all, besides the installers' own caches:`);
  for (const { installer, names } of plan) {
    const { from, program } = INSTALLERS[installer];
    const place = installer === 'apt' ? 'for the whole machine, which needs root' : `into ${join(tools, installer)}`;
    console.error(`  ${names.join(', ')}\n    ${size(names)}, from ${from} with ${program}, ${place}`);
  }
}

/** Returns why it failed, if it did. */
function install({ installer, names }) {
  const { takes, commands, bin: within = 'bin' } = INSTALLERS[installer];
  const folder = join(tools, installer);
  const packages = names.flatMap((name) => PROGRAMS[name][takes]);
  const failure = runAll(commands(folder, packages));
  // What is there may be an agent of another version.
  if (failure && takes === 'agent') return failure;
  for (const name of names) linkFrom([resolve(folder, within)], name);
  return names.every(isLinked) ? undefined : (failure ?? 'installed, but the program does not run');
}

function readArguments() {
  const known = Object.keys(PROGRAMS);
  try {
    const options = { 'dry-run': { type: 'boolean' }, apt: { type: 'boolean' } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !known.includes(name));
    if (unknown) throw new Error(`"${unknown}" is not one of ${known.join(', ')}.`);
    return {
      ...values,
      wanted: positionals.length > 0 ? positionals : known.filter((name) => !PROGRAMS[name].onRequest),
    };
  } catch (error) {
    console.error(`${error.message}\nUsage: node scripts/setup-tools.js [--dry-run] [--apt] [PROGRAM...]`);
    process.exit(2);
  }
}

const { wanted, apt: mayUseApt, 'dry-run': isDryRun } = readArguments();
const missing = () => wanted.filter((name) => !isLinked(name));
for (const name of missing()) if (!PROGRAMS[name].file) linkFrom(name === 'cargo' ? rustToolchain() : onPath, name);

/** Why each installer that cannot be used, or has failed, is out. */
const ruledOut = new Map();
for (const [installer, { program }] of Object.entries(INSTALLERS)) {
  if (!onPath.some((folder) => existsSync(join(folder, program)))) ruledOut.set(installer, `${program} is not on PATH`);
  else if (installer === 'apt' && !mayUseApt)
    ruledOut.set(installer, 'used only by `node scripts/setup-tools.js --apt`, as root');
}
const usable = () => Object.keys(INSTALLERS).filter((installer) => !ruledOut.has(installer));

// What one installer fails to get is announced again under the next.
for (let plan = planFor(missing(), usable()); plan.length > 0; plan = planFor(missing(), usable())) {
  announce(plan);
  if (isDryRun) break;
  for (const step of plan) {
    const failure = install(step);
    if (failure) ruledOut.set(step.installer, failure);
  }
}

for (const name of missing().filter((name) => planFor([name], usable()).length === 0)) {
  console.error(`warning: cannot get ${name}, and it is not on PATH. Its tests skip, or fail under CI=true.`);
  for (const [installer, why] of ruledOut)
    if (PROGRAMS[name][INSTALLERS[installer].takes]) console.error(`  ${installer}: ${why}`);
}
