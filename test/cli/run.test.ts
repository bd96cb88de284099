import { expect, test } from 'vitest';
import { cel, straight } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

const echo = straight(
  'echo',
  {},
  {
    inputs: {
      name: { type: 'string', positional: true, required: true, description: 'Whom to greet.' },
      max_count: { type: 'integer', default: 1, description: 'How often.' },
      loud: { type: 'boolean', default: true },
      tag: { type: 'array', items: { type: 'string' }, default: [] },
      text: { type: 'string', from_file: true, default: '' },
    },
    policy: { tries: 3 },
    done: { say: `Hello, ${cel('inputs.name')}.`, outputs: { inputs: cel('inputs'), tries: cel('policy.tries') } },
  },
);
const outputsOf = async (project, args, options) =>
  (await fixbook(project, ['run', '--json', ...args], options)).json.outputs;

test("a playbook's inputs are flags, and text stays text", async () => {
  const args = ['echo', '007', '--max-count=2', '--no-loud', '--tag', 'no', '--tag', cel('1'), '--text', '-'];
  const { inputs } = await outputsOf(folder(echo), args, { stdin: '\ufeffpiped' });
  expect(inputs).toEqual({ name: '007', max_count: 2, loud: false, tag: ['no', cel('1')], text: 'piped' });
});

test("the playbook's flags may come before its name, and words after -- are values", async () => {
  const project = folder(echo);
  expect((await outputsOf(project, ['--max-count', '2', 'echo', 'Ann'])).inputs).toMatchObject({
    name: 'Ann',
    max_count: 2,
  });
  expect((await outputsOf(project, ['--no-loud', 'echo', '--', '--help'])).inputs).toMatchObject({
    name: '--help',
    loud: false,
  });
});

test('flags win over --inputs, and --set over the config', async () => {
  const files = {
    'in.yaml': 'name: Ann\r\nmax_count: 5\r\n',
    '.fixbook/config.yaml': 'policy: { echo: { tries: 4 } }',
  };
  const project = folder({ ...echo, ...files });
  const args = ['echo', '--inputs', 'in.yaml'];
  expect(await outputsOf(project, args)).toMatchObject({ inputs: { name: 'Ann', max_count: 5 }, tries: 4 });
  expect(await outputsOf(project, [...args, '--max-count', '6', '--set', 'tries=7'])).toMatchObject({
    inputs: { max_count: 6 },
    tries: 7,
  });
});

test('-C names the project, and a path names a playbook', async () => {
  const args = ['-C', folder(echo).root, 'run', '.fixbook/playbooks/echo.yaml', 'Ann', '--quiet'];
  expect(await fixbook(folder(), args).then(({ stdout, stderr }) => [stdout, stderr])).toEqual(['Hello, Ann.\n', '']);
});

test('run <playbook> --help lists its inputs, and its policy as the config sets it', async () => {
  const project = folder({ ...echo, '.fixbook/config.yaml': 'policy: { echo: { tries: 4 } }' });
  const { exit, stdout } = await fixbook(project, ['run', 'echo', '--help']);
  expect(exit).toBe(0);
  for (const part of [
    'fixbook run echo <name>',
    '--max-count N  (default: 1)\n      How often.',
    '--no-loud',
    '--text FILE|-',
    'tries  = 4',
    '--dry-run',
  ]) {
    expect(stdout).toContain(part);
  }
  expect(project.exists('.fixbook/runs')).toBe(false);
});

test('--help gives the usage for a path as it was typed, and the outputs', async () => {
  const { stdout } = await fixbook(folder(echo), ['run', '.fixbook/playbooks/echo.yaml', '--help']);
  expect(stdout).toContain('fixbook run .fixbook/playbooks/echo.yaml <name>');
  expect(stdout).toMatch(/OUTPUTS\n {2}.*inputs/);
});

test.each([
  [['echo'], 'echo needs <name>.'],
  [['echo', 'Ann', 'Bob'], 'echo has no use for "Bob".'],
  [['echo', 'Ann', '--max-count', 'many'], '--max-count'],
  [['echo', 'Ann', '--text', 'gone.txt'], 'gone.txt does not exist.'],
  [['echo', '--text', '-', '--inputs', '-'], '--text and --inputs cannot both read standard input.'],
  [['echo', 'Ann', '--set', 'trys=1'], 'trys'],
  [['echo', 'Ann', '--budget', 'usd=lots'], 'budget'],
  [['echo', 'Ann', '--agent', 'nobody'], 'There is no agent "nobody".'],
])('run %j starts nothing, and says why', async (args, cause) => {
  const { exit, json } = await fixbook(folder(echo), ['run', ...args, '--json']);
  expect(exit).toBe(2);
  expect(json).toMatchObject({
    run: null,
    playbook: 'echo',
    outcome: 'error',
    exit: 2,
    outputs: {},
    error: { hint: expect.any(String) },
  });
  expect(json.message).toContain(cause);
});

test('of the policy of called playbooks, --help shows what the project has changed, and --all the rest', async () => {
  const project = folder({
    '.fixbook/config.yaml': 'policy: { inspected-edit: { max_files: 4 } }',
    '.fixbook/playbooks/measure-errors.yaml': 'extends: measure-errors\npolicy: { timeout: 1m }',
  });
  const keysOf = async (...flags) =>
    (await fixbook(project, ['run', 'health-fix', '--help', ...flags])).stdout.match(
      /(?<=^ {2})[\w-]+\.\w+(?= {2}=)/gm,
    );
  expect((await keysOf()).sort()).toEqual(['inspected-edit.max_files', 'measure-errors.timeout']);
  expect(await keysOf('--all')).toContain('inspected-edit.max_lines');
});

test("of a built-in playbook's own policy, --help shows its main file's and what the project has changed", async () => {
  const project = folder({
    '.fixbook/config.yaml': 'policy: { health-fix: { flat_rounds: 1 } }',
    '.fixbook/playbooks/health-fix.yaml': 'extends: health-fix\npolicy: { max_trials: 2 }',
  });
  const keysOf = async (...flags) =>
    (await fixbook(project, ['run', 'health-fix', '--help', ...flags])).stdout.match(/(?<=^ {2})\w+(?= {2}=)/gm);
  const brief = await keysOf();
  expect(brief).toEqual(expect.arrayContaining(['commit', 'ladder', 'flat_rounds', 'max_trials']));
  expect(brief).not.toContain('loop_window');
  expect(await keysOf('--all')).toContain('loop_window');
});

test('--help shows a list as --set takes it, and says what is locked', async () => {
  const project = folder({
    '.fixbook/config.yaml': 'extends: team',
    'team/config.yaml': 'locked: [policy.health-fix.push]',
  });
  const { stdout } = await fixbook(project, ['run', 'health-fix', '--help']);
  expect(stdout).toContain('push  = false  (locked by team)\n');
  expect(stdout).toMatch(/ladder {2}= different_approach,\S+,rearchitect\n/);
});
