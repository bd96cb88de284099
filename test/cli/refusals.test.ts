import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runPlaybook } from '../../runtime/index.js';
import { cel, script, straight, write } from '../runtime/small-playbooks.js';
import { fixbook } from '../support/cli.js';
import { checkout, folder, repository } from '../support/project.js';
import { needsLinux, needsSystem } from '../support/tools.js';

/** Runs a line of shell, in which `$0` is fixbook. */
const shell = ({ root }, line) =>
  spawnSync('sh', ['-c', line, `${checkout}/bin/run.js`], { cwd: root, encoding: 'utf8' });
const refused = (pattern) => ({ status: 2, stderr: expect.stringMatching(pattern) });
const inputs = { text: { type: 'string', required: true, from_file: true } };
const onLinux = needsLinux('/dev/full and ulimit');

test('an error that leaves an edit says so, with the way back', async () => {
  const broken = { do: 'file.exists', with: { path: cel("string(int('x' + run.id))") } };
  const project = repository({ a: '1', ...straight('p', { edit: write('a', '2'), broken }) });
  const { exit, stderr } = await fixbook(project, ['run', 'p', '--quiet']);
  expect(exit).toBe(2);
  expect(stderr).toMatch(/p\.yaml:\d+[\s\S]*may not have been inspected or checked:\n {2}a\n/);
  await fixbook(project, /To take them back: fixbook (.*)/.exec(stderr)[1].split(' '));
  expect(project.read('a')).toBe('1');
});

test('an error that leaves nothing offers no undo', async () => {
  const broken = { do: 'file.read', with: { path: '.' } };
  const { root } = repository({ a: '1', ...straight('p', { edit: write('a', '2'), back: write('a', '1'), broken }) });
  expect(await runPlaybook('p', { cwd: root })).toMatchObject({
    exit: 2,
    message: expect.not.stringContaining('undo'),
  });
});

test('an input that is too large is refused, from a file, a device or a pipe', () => {
  const project = folder({ huge: '', ...straight('p', {}, { inputs }) });
  truncateSync(project.path('huge'), 600 * 2 ** 20);
  expect(shell(project, '"$0" run p --text huge')).toMatchObject(refused(/^error: .*huge is too large/));
  expect(shell(project, '"$0" run p --text /dev/zero')).toMatchObject(refused(/^error: \/dev\/zero is too large/));
  expect(shell(project, '"$0" run p --text - < huge')).toMatchObject(refused(/^error: Standard input is too large/));
});

test('a variable that is too large to start a program is named, and not quoted', async () => {
  const start = { do: 'shell.run', with: { script: 'true', env: { BIG: cel('inputs.text') } } };
  const { root } = repository(straight('p', { start }, { inputs }));
  const { message } = await runPlaybook('p', { cwd: root, inputs: { text: 'x'.repeat(3e6) } });
  expect(message).toMatch(/too large for the system.* the variable BIG, with 3000000\.$/);
});

onLinux('output that cannot be written ends no run half-way, and lost results are an error', () => {
  const project = repository(
    straight('p', { one: { ...script('echo >> ran'), say: 'One.' } }, { done: { say: 'Done.' } }),
  );
  const lost = refused(/^error: Standard output could not be written: /);
  expect(shell(project, '"$0" run p --quiet > /dev/full')).toMatchObject(lost);
  expect(shell(project, '"$0" run p 2> /dev/full')).toMatchObject({ status: 0, stdout: 'Done.\n' });
  expect(project.read('ran')).toBe('\n\n');
  expect(shell(project, '"$0" --version > /dev/full')).toMatchObject(lost);
  expect(shell(project, 'ulimit -f 1; trap "" XFSZ; "$0" run health-fix --help > part')).toMatchObject(lost);
});

onLinux('under a cap on memory, WebAssembly works or the refusal is plain', () => {
  const project = folder(straight('p', {}));
  const draw = 'graph p --format svg';
  expect(shell(project, `ulimit -v 4000000; NODE_OPTIONS=--disable-wasm-trap-handler "$0" ${draw}`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('<svg'),
  });
  expect(shell(project, `ulimit -v 4000000; "$0" ${draw}`)).toMatchObject(
    refused(/^error: There is not enough memory.*\n.*--disable-wasm-trap-handler/m),
  );
  expect(shell(project, `ulimit -v 1200000; "$0" ${draw}`)).toMatchObject(
    refused(/^error: There is not enough memory/),
  );
});

const STRANGER = 'unshare --map-user 54321 --map-group 54321';
const asStranger = needsSystem(
  shell({}, `${STRANGER} true`).status === 0 ? undefined : 'user namespaces (Linux, unshare)',
);

asStranger('a user id with no account needs HOME, and nothing else', () => {
  const project = folder();
  expect(shell(project, `env -u HOME ${STRANGER} "$0" list`)).toMatchObject(refused(/^error: .*HOME is not set/));
  expect(shell(project, `env -u SHELL ${STRANGER} "$0" list`)).toMatchObject({ status: 0, stderr: '' });
});
