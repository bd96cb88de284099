import { delimiter, isAbsolute, join } from 'node:path';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import { isExecutable } from '../../sdk/setup/locate-tool.js';

/** An agent, and the config's `agent.use` and `agent.command` for it. */
export interface AgentChoice {
  readonly name: string;
  readonly use: string;
  readonly command?: readonly string[];
}

const PROGRAMS: readonly AgentChoice[] = [
  { name: 'claude', use: 'claude' },
  { name: 'codex', use: 'codex' },
  { name: 'pi', use: 'pi' },
  { name: 'gemini', use: 'acp', command: ['gemini', '--acp'] },
  { name: 'opencode', use: 'acp', command: ['opencode', 'acp'] },
];
const PROTOCOLS: readonly AgentChoice[] = ['acp', 'command', 'manual'].map((name) => ({ name, use: name }));

export const AGENT_CHOICES = [...PROGRAMS, ...PROTOCOLS].map(({ name }) => name);

/** The agents on PATH. None is run, since even `--version` may update it or call home. */
export function findAgents(): AgentChoice[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return PROGRAMS.filter(({ name }) => folders.some((folder) => isExecutable(join(folder, name))));
}

/** What `--agent` means. `acp` is the first agent found that speaks it. */
export function chooseAgent(name: string, found: readonly AgentChoice[]): AgentChoice {
  const choice = found.find(({ use }) => use === name) ?? [...PROGRAMS, ...PROTOCOLS].find((one) => one.name === name);
  if (choice) return choice;
  throw new FixbookError('bad-usage', `There is no agent "${name}".`, { hint: suggest(name, AGENT_CHOICES) });
}

export function needsCommand({ use, command }: AgentChoice): boolean {
  return !command && ['acp', 'command'].includes(use);
}

export function isMissing(choice: AgentChoice, found: readonly AgentChoice[]): boolean {
  return PROGRAMS.includes(choice) && !found.includes(choice);
}
