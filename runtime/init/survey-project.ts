import { Registry } from '../../engine/actions/registry.js';
import { Problems } from '../../engine/errors/problem.js';
import { Loader } from '../../engine/playbook/loader.js';
import { defaultPolicy } from '../../engine/playbook/policy.js';
import { detectTestCommand, scriptCommand } from '../../plugins/check/plan/test-command.js';
import { isConfiguredFor } from '../../plugins/check/sources.js';
import { BUILT_IN_TOOLS } from '../../plugins/tools/index.js';
import { locateTool } from '../../sdk/setup/locate-tool.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { shelfOf } from '../project/project.js';
import { type AgentChoice, isOnPath } from './find-agents.js';

export interface Survey {
  readonly checkers: readonly { readonly name: string; readonly installed: boolean }[];
  /** Commands by name, for the config's `checks`. */
  readonly checks: Readonly<Record<string, string>>;
  readonly agents: readonly AgentChoice[];
}

export function surveyProject(root: string, choices: readonly AgentChoice[]): Survey {
  const checkers = BUILT_IN_TOOLS.filter((tool) => tool.role === 'checker' && isConfiguredFor(tool, root)).map(
    ({ name, usual }) => ({ name, installed: locateTool(root, usual([])[0] ?? name) !== null }),
  );
  // Any entry under `checks` turns the fallback off, so the scripts that it may have run must be listed too.
  const scripts = checkers.length > 0 ? [] : fallbackScripts(root);
  const commands = [
    ...scripts.map((name) => [name, scriptCommand(root, name)]),
    ['test', detectTestCommand(root, BUILT_IN_TOOLS)],
  ];
  return {
    checkers,
    checks: Object.fromEntries(commands.filter(([, command]) => command)),
    agents: choices.filter(isOnPath),
  };
}

function fallbackScripts(root: string): string[] {
  const playbook = new Loader(shelfOf(root), new Problems(), new Registry(builtInPlugins)).load('choose-checks');
  const names = playbook && defaultPolicy(playbook).fallback_scripts;
  return Array.isArray(names) ? names.map(String) : [];
}
