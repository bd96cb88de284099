import { existsSync, readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { folder, repository } from './project.ts';

// Runs as the agent. It keeps its records beside itself, outside the project, where no restore reaches them.
const PROGRAM = `
import { execSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'node:path';

const beside = (name) => new URL(name, import.meta.url);
const request = JSON.parse(fs.readFileSync(process.env.FIXBOOK_REQUEST, 'utf8'));
const prompt = fs.readFileSync(0, 'utf8');
const { edits, answer } = JSON.parse(fs.readFileSync(beside('script.json'), 'utf8'));
const calls = JSON.parse(fs.readFileSync(beside('calls.json'), 'utf8'));
const turn = Math.min(calls.filter(({ mode }) => mode === 'edit').length, edits.length - 1);
fs.writeFileSync(beside('calls.json'), JSON.stringify([...calls, { ...request, prompt }]));

const answers = [answer].flat();
const reply = answers[calls.filter(({ mode }) => mode === 'ask').length] ?? answers.at(-1);
const step = request.mode === 'ask' ? { reply } : edits[turn];
for (const [path, text] of Object.entries(step.write ?? {})) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}
for (const path of step.remove ?? []) fs.rmSync(path, { force: true });
if (step.shell) execSync(step.shell, { stdio: 'ignore' });
if (step.hang) {
  if (step.hang === 'deaf') process.on('SIGTERM', () => {});
  // A grandchild in a session of its own, which no signal to the agent's process group reaches.
  const child = spawn('sh', ['-c', 'sleep 600 & echo $!; wait'], { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  child.stdout.once('data', (pid) => {
    // File times are coarse, and the edits must be seen to be older than whatever a test does next.
    setTimeout(() => fs.writeFileSync(beside('pids.json'), JSON.stringify([process.pid, child.pid, Number(pid)])), 30);
  });
  setTimeout(() => {}, 600_000);
} else {
  console.log(JSON.stringify({ summary: 'Edit ' + (turn + 1), ...step.reply }));
  process.exitCode = step.exit ?? 0;
}
`;

/**
 * A `command` agent. Each edit call takes the next of `edits`, and the last repeats:
 * `{ write: { path: text }, remove: [path], shell, hang: true | 'deaf', reply, exit }`.
 * A question is given `answer`, or the next of a list of them, and edits nothing.
 */
export function scriptedAgent(edits, answer = {}) {
  const home = folder({ 'agent.mjs': PROGRAM, 'script.json': JSON.stringify({ edits, answer }), 'calls.json': '[]' });
  const calls = () => JSON.parse(home.read('calls.json'));
  return {
    /** The config's `agent` section. */
    settings: { use: 'command', command: [process.execPath, home.path('agent.mjs')] },
    calls,
    edits: () => calls().filter(({ mode }) => mode === 'edit'),
    /** Waits until a step hangs, and gives the ids of the agent, its child and its grandchild. */
    hanging: () => eventually(() => JSON.parse(home.read('pids.json'))),
  };
}

/** A repository whose committed config names a scripted agent, unless `edits` is null. */
export function repositoryWithAgent(files, edits, config = {}) {
  const agent = edits && scriptedAgent(edits);
  const settings = agent ? { ...config, agent: { ...agent.settings, ...config.agent } } : config;
  return { ...repository({ ...files, '.fixbook/config.yaml': JSON.stringify(settings) }), agent };
}

export function eventually(check) {
  return vi.waitFor(check, { timeout: 60_000, interval: 20 });
}

/** A container's first process may never reap an orphan, so a zombie counts as dead. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc/self') || !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch {
    return false;
  }
}
