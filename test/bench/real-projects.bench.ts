// health-fix with no agent, through the built CLI, on real packages that are fetched when this runs.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkout, FIXBOOK, type Row, rounded } from './measuring.js';
import { COMPILER_OPTIONS, fetchPackage, PACKAGES } from './real-packages.js';

const REPEATS = 3;
const MOST_TSC_RUNS = 5;
const RUFF_RULES = ['E', 'W', 'F', 'I', 'UP', 'B', 'C4', 'SIM', 'RET', 'PIE'];

export async function run(): Promise<Row[]> {
  const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'fixbook-bench-')));
  try {
    return [...PACKAGES.flatMap((one) => repairPackage(one, scratch)), ...repairPython(scratch)];
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function repairPackage({ name, version, entry, unfixable, exercise }, scratch): Row[] {
  const source = fetchPackage(`${name}@${version}`);
  const { sideEffects } = JSON.parse(fs.readFileSync(join(source, 'package.json'), 'utf8'));
  const trials = Array.from({ length: REPEATS }, () => {
    const root = repository(scratch, join(source, 'src'), 'src', {
      'package.json': JSON.stringify({ type: 'module', sideEffects }),
      'tsconfig.json': JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ['src'] }),
    });
    for (const folder of ['.bin', '@types']) fs.mkdirSync(join(root, 'node_modules', folder), { recursive: true });
    fs.symlinkSync(join(checkout, 'node_modules/typescript5'), join(root, 'node_modules/typescript'));
    fs.symlinkSync(join(checkout, 'node_modules/@types/node'), join(root, 'node_modules/@types/node'));
    fs.symlinkSync('../typescript/bin/tsc', join(root, 'node_modules/.bin/tsc'));
    // One tsc run on either side, so that a change in the machine's load does not pass for a result.
    const before = tsc(root, '--noEmit');
    const repair = healthFix(root);
    const after = tsc(root, '--noEmit');
    return { root, repair, after, ratio: repair.seconds / ((before.seconds + after.seconds) / 2) };
  });
  const { root, repair, after, ratio } = trials.sort((a, b) => a.ratio - b.ratio)[Math.floor(REPEATS / 2)];
  const left = Array.from(after.stdout.matchAll(/^(?:(.+)\(\d+,\d+\): )?error (TS\d+)/gm), (m) => `${m[1]} ${m[2]}`);
  const script = `import assert from 'node:assert/strict'; import * as library from './out/${entry}'; ${exercise}`;
  const compiles = tsc(root, '--noUnusedLocals', String(unfixable.length === 0)).status === 0;
  const runs = compiles && timed(root, process.execPath, '--input-type=module', '--eval', script).status === 0;
  return [
    ...repairRows(name, root, repair, left.filter((error) => !unfixable.includes(error)).length, runs),
    { measure: `${name}: whole run`, value: rounded(repair.seconds), unit: 's' },
    {
      measure: `${name}: whole run against one tsc run`,
      value: rounded(ratio),
      unit: 'x',
      target: `<= ${MOST_TSC_RUNS}`,
      met: ratio <= MOST_TSC_RUNS,
    },
  ];
}

function repairPython(scratch): Row[] {
  const source = output(scratch, 'python3', '-c', 'import email; print(email.__path__[0])');
  const root = repository(scratch, source, 'email', { 'ruff.toml': `lint.select = ${JSON.stringify(RUFF_RULES)}\n` });
  const repair = healthFix(root);
  const findings = JSON.parse(output(root, 'ruff', 'check', '--no-cache', '--exit-zero', '--output-format=json'));
  const script = `
import email, email.message, email.policy, importlib, os, pkgutil
assert email.__file__.startswith(os.getcwd())
for module in pkgutil.walk_packages(email.__path__, 'email.'): importlib.import_module(module.name)
message = email.message.EmailMessage()
message['Subject'] = 'Grüße'
message.set_content('Hello')
parsed = email.message_from_bytes(bytes(message), policy=email.policy.default)
assert (parsed['Subject'], parsed.get_content().strip()) == ('Grüße', 'Hello')`;
  const runs = timed(root, 'python3', '-B', '-c', script).status === 0;
  const left = findings.filter(({ fix }) => fix?.applicability === 'safe').length;
  return repairRows("Python's email", root, repair, left, runs);
}

function repairRows(name, root, { outputs }, fixableLeft, runs): Row[] {
  const committed =
    Boolean(outputs.commit) &&
    output(root, 'git', 'rev-list', '--count', 'HEAD') === '2' &&
    output(root, 'git', 'status', '--porcelain', '--untracked-files=no') === '';
  const holds = (what, met) => ({ measure: `${name}: ${what}`, value: Number(met), unit: 'yes', target: '1', met });
  return [
    { measure: `${name}: errors before`, value: outputs.initial, unit: 'errors' },
    { measure: `${name}: errors after`, value: outputs.remaining, unit: 'errors' },
    { measure: `${name}: fixable errors after`, value: fixableLeft, unit: 'errors', target: '0', met: !fixableLeft },
    holds('compiles and runs', runs),
    holds('committed', committed),
  ];
}

function repository(scratch, source, folder, files) {
  const root = fs.mkdtempSync(join(scratch, 'project-'));
  const filter = (path) => !/(__pycache__|tsconfig[^/]*\.json)$/.test(path);
  fs.cpSync(source, join(root, folder), { recursive: true, dereference: true, filter });
  const all = { ...files, '.gitignore': 'node_modules\nout\n' };
  for (const [path, content] of Object.entries(all)) fs.writeFileSync(join(root, path), content);
  output(root, 'git', 'init', '--quiet');
  output(root, 'git', 'config', 'user.name', 'Benchmark');
  output(root, 'git', 'config', 'user.email', 'benchmark@example.invalid');
  output(root, 'git', 'add', '--all');
  output(root, 'git', 'commit', '--quiet', '--message', 'Start');
  return root;
}

function healthFix(root) {
  const args = ['run', 'health-fix', '--json', '-C', root];
  const { status, stdout, stderr, seconds } = timed(root, FIXBOOK, ...args);
  if (status !== 0 && status !== 1) throw new Error(`health-fix could not run:\n${stdout}${stderr}`);
  return { outputs: JSON.parse(stdout).outputs, seconds };
}

function tsc(root, ...args) {
  return timed(root, process.execPath, 'node_modules/typescript/bin/tsc', '--pretty', 'false', ...args);
}

function timed(cwd, program, ...args) {
  const started = performance.now();
  const result = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return { ...result, seconds: (performance.now() - started) / 1000 };
}

function output(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 }).trim();
}
