// What `agent.sandbox` does to a whole run.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { resumeRun, runPlaybook } from '../../../runtime/index.js';
import { fixbook } from '../../support/cli.js';
import { folder, repository } from '../../support/project.js';
import { needs } from '../../support/tools.js';

afterEach(() => vi.unstubAllEnvs());

const EDIT = { do: 'agent.edit', with: { prompt: 'Fix it.' } };
const WRITE = { do: 'file.write', with: { path: 'first.txt', content: '' } };

function projectWith(first, second, config = {}) {
  const states = {
    first: { ...first, next: 'second' },
    second: { ...second, next: 'done' },
    done: { outcome: 'pass' },
  };
  const command = ['/bin/sh', '-c', 'echo agent > kept.txt; echo agent > free.txt'];
  const project = repository({
    '.fixbook/config.yaml': JSON.stringify({ agent: { use: 'command', command, sandbox: true }, ...config }),
    '.fixbook/playbooks/main.yaml': JSON.stringify({ playbook: 'main', description: 'Edits.', start: 'first', states }),
    'kept.txt': 'mine\n',
  });
  return { ...project, run: (options) => runPlaybook('main', { cwd: project.root, ...options }) };
}

/** Leaves only git and these programs on PATH. */
function onPath(programs = {}) {
  const bin = folder(programs);
  symlinkSync(execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim(), bin.path('git'));
  vi.stubEnv('PATH', bin.root);
}

function onMac() {
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'darwin' });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: platform }));
}

const REFUSING = "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1";

test.for([
  ['bubblewrap (bwrap) is not on PATH.', () => onPath()],
  ['bwrap: No permissions to create new namespace', () => onPath({ bwrap: REFUSING })],
  ['it needs Linux, and this is darwin.', onMac],
])('a run refuses before its first step: %s', async ([why, breakMachine]) => {
  const project = projectWith(WRITE, EDIT);
  const before = project.contents();
  breakMachine();
  expect(await project.run()).toMatchObject({
    outcome: 'error',
    run: null,
    message: `agent.sandbox is on, but no sandbox can be made: ${why}`,
    error: { code: 'no-sandbox', hint: expect.stringContaining('set agent.sandbox to false') },
  });
  expect(project.contents()).toEqual(before);
});

test('a run that starts no agent needs no sandbox, and a step that is handed over says so', async () => {
  const [plain, editing] = [projectWith(WRITE, WRITE), projectWith(WRITE, EDIT)];
  onPath();
  expect([(await plain.run()).outcome, (await editing.run({ dryRun: true })).outcome]).toEqual(['pass', 'pass']);
  const notices = [];
  const onRecord = (record) => record.type === 'notice' && notices.push(record.message);
  expect(await editing.run({ agent: 'manual', onRecord })).toMatchObject({ outputs: { reason: 'manual' } });
  expect(notices).toEqual([expect.stringContaining('agent.sandbox does not confine')]);
});

needs('bwrap')('a resume refuses too, and can be made once there is a sandbox', async () => {
  const project = projectWith(EDIT, EDIT);
  const { run, outcome } = await project.run({ budget: { agent_calls: 1 } });
  expect(outcome).toBe('paused');
  const resume = () => resumeRun(run, { cwd: project.root, budget: { agent_calls: 2 } });
  onPath();
  expect(await resume()).toMatchObject({ error: { code: 'no-sandbox' } });
  vi.unstubAllEnvs();
  expect(await resume()).toMatchObject({ outcome: 'pass' });
});

needs('bwrap')("the policy's protected_paths are read-only in an inspected edit", async () => {
  const policy = { 'inspected-edit': { protected_paths: ['kept.txt'] } };
  const project = projectWith(WRITE, { call: 'inspected-edit', with: { prompt: 'Fix it.' } }, { policy });
  expect(await project.run()).toMatchObject({ outcome: 'pass' });
  expect([project.read('kept.txt'), project.read('free.txt')]).toEqual(['mine\n', 'agent\n']);
});

needs('bwrap')(
  "a batch's agent writes to its own work tree, and `writable` does not lead back to the user's",
  async () => {
    const project = projectWith(WRITE, EDIT);
    const script = `echo agent > ${project.path('cache.json')}; echo agent > free.txt`;
    const agent = { use: 'command', command: ['sh', '-c', script], sandbox: true, writable: ['cache.json'] };
    const states = {
      edit: { ...EDIT, next: 'done' },
      done: { outcome: 'pass', outputs: { wrote: '${{ steps.edit.files_changed }}' } },
    };
    const job = { playbook: 'job', description: 'Edits.', inputs: { name: { type: 'string' } }, start: 'edit', states };
    project.write({
      '.fixbook/config.yaml': JSON.stringify({ agent }),
      '.fixbook/playbooks/job.yaml': JSON.stringify(job),
    });
    project.write({ '.gitignore': 'cache.json\n', 'cache.json': 'mine\n' });
    project.git('add', '--all');
    project.git('commit', '--quiet', '--message', 'Add a job');
    const { json } = await fixbook(project, ['fanout', 'job', '--json', '--each', 'name=one']);
    expect(json.outputs.items, JSON.stringify(json)).toMatchObject([{ outputs: { wrote: ['free.txt'] } }]);
    expect(project.read('cache.json')).toBe('mine\n');
  },
);
