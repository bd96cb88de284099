// Playbooks of a few states, for behaviour that is the engine's and not any procedure's.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { startFixbook } from '../support/cli.ts';
import { eventually, repositoryWithAgent } from '../support/scripted-agent.ts';

/** A playbook that passes through these states in order, and ends in `pass`. */
export function straight(name, states, { done = {}, ...rest } = {}) {
  const names = [...Object.keys(states), 'done'];
  const linked = Object.entries(states).map(([key, state], index) => [key, { next: names[index + 1], ...state }]);
  const all = { ...Object.fromEntries(linked), done: { outcome: 'pass', ...done } };
  const playbook = { playbook: name, format: 1, description: `Does ${name}.`, ...rest, start: names[0], states: all };
  return { [`.fixbook/playbooks/${name}.yaml`]: JSON.stringify(playbook, null, 2) };
}

export const write = (path, content) => ({ do: 'file.write', with: { path, content } });
export const script = (text) => ({ do: 'shell.run', with: { script: text } });
export const edit = { do: 'agent.edit', with: { prompt: 'Mend a.txt.' } };
export const commit = { do: 'git.commit', with: { message: 'Mend' } };
export const cel = (expression) => `$\{{ ${expression} }}`;

export const FILES = { 'a.txt': 'broken\n', 'b.txt': 'other\n' };
export const MEND = { write: { 'a.txt': 'mended\n' } };
export const HANG = { write: { 'a.txt': 'half\n', 'stray.txt': 'stray\n' }, hang: true };

/** A repository whose playbook `mend` has these states. */
export function mending(edits, { states = { edit, commit }, config, ...rest } = {}) {
  return repositoryWithAgent({ ...FILES, ...straight('mend', states, rest) }, edits, config);
}

/** Runs `mend` until its agent hangs, and sends it a signal. After SIGKILL it waits until the death has been noted. */
export async function signalled(project, signal, args = ['run', 'mend', '--json']) {
  const { child, done } = startFixbook(project, args);
  const pids = await Promise.race([project.agent.hanging(), done]);
  if (!Array.isArray(pids)) throw new Error(`The run ended before its agent hung:\n${pids.stderr}${pids.stdout}`);
  child.kill(signal);
  const result = await done;
  if (signal === 'SIGKILL') await deathNoted(project);
  return { result, pids };
}

export async function deathNoted(project) {
  await eventually(() => readFileSync(runFile(project, 'died')));
}

/** A file of the project's only run. */
export function runFile(project, name) {
  const runs = project.path('.git/fixbook/runs');
  return `${runs}/${readdirSync(runs)[0]}/${name}`;
}

export function journalOf(project) {
  const lines = readFileSync(runFile(project, 'journal.jsonl'), 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Runs the command that a restore printed for getting the files back. */
export function recover(output) {
  execSync(/cp -RPf .*/.exec(output)[0]);
}
