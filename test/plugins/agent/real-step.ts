import { isolated } from '../../support/isolated.js';
import { scriptedStep } from './scripted-step.js';

/** As `scriptedStep`, with a real agent CLI whose model answers with `turns`. */
export async function realStep(program, turns, { env, ...settings } = {}) {
  const world = await isolated(program, turns, { env });
  const agent = program === 'gemini' ? { use: 'acp', args: ['--acp'] } : { use: program };
  const step = scriptedStep(null, { ...agent, command: world.command(program), ...settings });
  return Object.assign(step, { world, requests: world.requests });
}

const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch\n`;

/** The turn with which each agent's model writes "new" to a file. */
export const writes = {
  claude: (file_path) => ({ tool: 'Write', input: { file_path, content: 'new\n' } }),
  codex: (path) => ({ tool: 'apply_patch', input: patch(path) }),
  pi: (path) => ({ tool: 'write', input: { path, content: 'new\n' } }),
  gemini: (file_path) => ({ tool: 'write_file', input: { file_path, content: 'new\n' } }),
};

/** The turn with which each agent's model runs a shell command. */
export const runs = {
  claude: (command) => ({ tool: 'Bash', input: { command } }),
  codex: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  pi: (command) => ({ tool: 'bash', input: { command } }),
  gemini: (command) => ({ tool: 'run_shell_command', input: { command } }),
};

export const toolNames = (request) => request.tools.map(({ name, type }) => name ?? type);
