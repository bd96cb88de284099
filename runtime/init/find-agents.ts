import { delimiter, isAbsolute, resolve } from 'node:path';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import type { Agent } from '../../sdk/agent.js';
import { isExecutable } from '../../sdk/setup/locate-tool.js';

/** An agent, and the config's `agent.use` and `agent.command` for it. */
export interface AgentChoice {
  readonly name: string;
  readonly use: string;
  readonly command?: readonly string[];
  /** What is looked for on PATH. */
  readonly program?: string;
}

/** Programs come first, and then the agents that drive any. */
export function agentChoices(agents: readonly Agent[]): AgentChoice[] {
  const all = agents.flatMap(({ name: use, program, presets = [] }): AgentChoice[] => [
    { name: use, use, program },
    ...presets.map(({ name, command }) => ({ name, use, command, program: name })),
  ]);
  return [
    ...all.filter(({ program }) => program),
    ...all.filter(({ program }) => !program),
    { name: 'manual', use: 'manual' },
  ];
}

/** It is not run, since even `--version` may update it or call home. */
export function isOnPath({ program }: AgentChoice): boolean {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return program !== undefined && folders.some((folder) => isExecutable(resolve(folder, program)));
}

/** What `--agent` means. `acp` is the first agent found that speaks it. */
export function chooseAgent(name: string, choices: readonly AgentChoice[]): AgentChoice {
  const choice = choices.find((one) => one.use === name && isOnPath(one)) ?? choices.find((one) => one.name === name);
  if (choice) return choice;
  const names = choices.map((one) => one.name);
  throw new FixbookError('bad-usage', `There is no agent "${name}".`, { hint: suggest(name, names) });
}

export const needsCommand = ({ use, program }: AgentChoice): boolean => !program && use !== 'manual';
