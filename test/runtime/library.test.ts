import { expect, test } from 'vitest';
import {
  check,
  defineAction,
  definePlugin,
  FixbookError,
  Pause,
  resumeRun,
  runPlaybook,
  simulate,
} from '../../runtime/index.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';
import { cel, straight } from './small-playbooks.ts';

const declaration = {
  description: 'Doubles a number.',
  effect: 'read',
  input: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
  output: { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] },
  standIn: { n: 0 },
};
const playbook = straight(
  'double',
  { twice: { do: 'maths.double', with: { n: cel('inputs.n') } } },
  { inputs: { n: { type: 'number', default: 21 } }, done: { outputs: { n: cel('steps.twice.n') } } },
);
const using = (run) => ({
  cwd: folder(playbook).root,
  plugins: [definePlugin({ name: 'maths', actions: { double: defineAction({ ...declaration, run }) } })],
});

test("runPlaybook runs a user's plugin and tells of its progress", async () => {
  const events = [];
  const options = { ...using(({ n }) => ({ n: 2 * n })), inputs: { n: 4 }, onEvent: (event) => events.push(event) };
  expect(await runPlaybook('double', options)).toEqual({
    run: expect.stringMatching(/^[a-f][0-9a-f]{7}$/),
    playbook: 'double',
    outcome: 'pass',
    exit: 0,
    message: '',
    outputs: { n: 8 },
  });
  expect(events).toEqual([
    { type: 'start', run: expect.any(String), playbook: 'double' },
    { type: 'action', playbook: 'double', state: 'twice', action: 'maths.double' },
  ]);
});

test('an action that paused is run again with the reply and what it remembered', async () => {
  const options = using((_, { resumedAfter, remember, remembered, reply }) => {
    if (resumedAfter === 'pause') return { n: remembered + reply };
    remember(40);
    throw new Pause('thinking', 'Give me a number.');
  });
  const { run, outputs } = await runPlaybook('double', options);
  expect(outputs).toEqual({ reason: 'thinking' });
  expect((await resumeRun(run, { ...options, reply: 2 })).outputs).toEqual({ n: 42 });
});

test.each([
  ['no-luck', () => Promise.reject(new FixbookError('no-luck', 'No luck.', { hint: 'Try again.' }))],
  ['action-failed', () => null.n],
  ['bad-result', () => ({ n: 'eight' })],
])('a failing action gives the result %s, and resume gives it again', async (code, run) => {
  const options = using(run);
  const expected = { outcome: 'error', exit: 2, error: { code, hint: expect.any(String) } };
  expect(await runPlaybook('double', options)).toMatchObject(expected);
  expect(await resumeRun('last', options)).toMatchObject(expected);
});

test('what keeps a run from starting is a result too', async () => {
  const options = using(() => ({ n: 0 }));
  expect(await runPlaybook('double', { ...options, inputs: { n: 'x' } })).toMatchObject({
    run: null,
    error: { code: 'bad-input' },
  });
  expect(await resumeRun('last', options)).toMatchObject({ exit: 2, error: { code: 'unknown-run' } });
});

test('a plugin named in the config imports the built library, though the project has not installed it', async () => {
  const project = folder({
    ...playbook,
    '.fixbook/config.yaml': 'plugins: [./maths.mjs]\n',
    'maths.mjs': `import { defineAction, definePlugin } from 'fixbook';
      const double = defineAction({ ...${JSON.stringify(declaration)}, run: ({ n }) => ({ n: 2 * n }) });
      export default definePlugin({ name: 'maths', actions: { double } });`,
  });
  expect((await fixbook(project, ['run', 'double', '--json'])).json.outputs).toEqual({ n: 42 });
});

test("check gives the command's fields, and knows the plugins that it is given", async () => {
  const { cwd, plugins } = using(() => ({ n: 1 }));
  expect(await check({ cwd, plugins, playbooks: ['double'] })).toMatchObject({
    ok: true,
    problems: [],
    playbooks: [{ name: 'double', states: 2 }],
  });
  const without = await check({ cwd, playbooks: ['double'] });
  expect(without).toMatchObject({ ok: false, errors: 1, problems: [{ code: 'unknown-action' }] });
  expect(without).toEqual((await fixbook({ root: cwd }, ['check', 'double', '--json'])).json);
});

test('simulate runs stand-ins or scenarios, and no action', async () => {
  const { plugins } = using(() => expect.unreachable());
  const scenario = (n) => ({ given: { twice: { n: 6 } }, expect: { outputs: { n } } });
  const scenarios = JSON.stringify({ playbook: 'double', scenarios: { right: scenario(6), wrong: scenario(7) } });
  const { root: cwd } = folder({ ...playbook, 'double.test.yaml': scenarios });
  expect((await simulate('double', { cwd, plugins })).scenarios).toMatchObject([
    { outcome: 'pass', outputs: { n: 0 }, steps: [{ state: 'twice', action: 'maths.double', to: 'done' }, {}] },
  ]);
  expect((await simulate('double', { cwd, plugins, scenario: 'double.test.yaml' })).scenarios).toMatchObject([
    { name: 'right', passed: true, failures: [] },
    { name: 'wrong', passed: false, failures: [{ file: expect.stringMatching(/double.test.yaml$/) }] },
  ]);
  await expect(simulate('double', { cwd, plugins, scenario: 'double.test.yaml', name: 'rihgt' })).rejects.toMatchObject(
    {
      hint: 'Did you mean "right"?',
    },
  );
});

test("`around` works in the project, though the step's action is in another folder", async () => {
  const project = folder({ ...playbook, ...straight('outer', { inner: { call: 'double', in: 'web' } }), 'web/a': '' });
  const folders = [];
  const watcher = definePlugin({
    name: 'watcher',
    async around(_action, { root, exec }, act) {
      folders.push(root, (await exec(['pwd'])).stdout.trim());
      return act();
    },
  });
  await runPlaybook('outer', { cwd: project.root, plugins: [...using(({ n }) => ({ n })).plugins, watcher] });
  expect(folders).toEqual([project.root, project.root]);
});
