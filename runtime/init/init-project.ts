import { constants, copyFileSync, existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Registry } from '../../engine/actions/registry.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { readText } from '../../engine/source/read-text.js';
import { replaceFile } from '../../workspace/files/replace-file.js';
import { editorSchemas, schemaFiles } from '../editor/schema-files.js';
import { installedSchemasOf, schemaCopiesOf, schemaLineFor } from '../editor/schema-line.js';
import { type CheckList, chooseChecks, listChecks } from '../list-checks.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { openProject } from '../project/open-project.js';
import { configFileOf, rootOf } from '../project/project.js';
import { provisionsOf } from '../project/provisions.js';
import { configText } from './config-text.js';
import { type AgentChoice, agentChoices, chooseAgent, isOnPath, needsCommand } from './find-agents.js';
import type { HooksPlan } from './hooks.js';
import { type Survey, surveyProject } from './survey-project.js';
import { tidy } from './tidy.js';

export const BUILT_IN_CHOICES = agentChoices(provisionsOf([]).agents);

export interface InitOptions {
  readonly cwd?: string;
  readonly force?: boolean;
  readonly agent?: string;
  /** Changes to Claude Code's settings, which are made with the others. */
  readonly hooks?: HooksPlan;
}

export interface InitResult {
  readonly config: string;
  readonly status: 'created' | 'replaced' | 'kept';
  /** The copy of the config that was replaced. */
  readonly backup: string | null;
  /** The copies of the schemas that were written. */
  readonly schemas: readonly string[];
  readonly checkers: Survey['checkers'];
  readonly checks: Survey['checks'];
  readonly plan: CheckList;
  readonly agents: readonly string[];
  /** The agent that this call turned on. */
  readonly agent: string | null;
  /** What is left for the user to do. */
  readonly notes: readonly string[];
}

export async function initProject({ cwd, force, agent, hooks }: InitOptions): Promise<InitResult> {
  const root = rootOf({ cwd });
  const old = configFileOf(root);
  const config = old ?? join(root, '.fixbook', 'config.yaml');
  const keeps = old !== undefined && !force;
  if (keeps && agent !== undefined) {
    throw new FixbookError('config-exists', `${config} exists, so --agent would change nothing.`, {
      hint: 'Set agent.use in it, or add --force to start again and keep a copy.',
    });
  }

  const isBuiltIn = agent === undefined || BUILT_IN_CHOICES.some(({ name }) => name === agent);
  // A new config names the old one's plugins only for the sake of an agent that they provide.
  const project = keeps || (old && !isBuiltIn) ? await openProject({ cwd }) : undefined;
  const choices = project ? agentChoices(project.provided.agents) : BUILT_IN_CHOICES;
  const survey = surveyProject(root, choices);
  const chosen = agent === undefined ? undefined : chooseAgent(agent, choices);

  const schemas = writeSchemas(root, project?.registry ?? new Registry(builtInPlugins));
  const schemaLine = schemaLineFor(root, 'config', config);
  const backup = old && !keeps ? backUp(old) : null;
  if (!keeps) writeConfig(config, configText(schemaLine, survey, chosen, project?.config.plugins));
  hooks?.apply();

  const checks = await chooseChecks({ cwd });
  const written = [...schemas, ...(keeps ? [] : [config]), ...(hooks?.added.length ? [hooks.settings] : [])];
  const untidy = await tidy(root, written, checks.plan.formatters, checks.project.provided.tools);

  const lacksLine = !/^#\s*yaml-language-server\s*:/m.test(readText(config));
  return {
    config,
    status: keeps ? 'kept' : old ? 'replaced' : 'created',
    backup,
    schemas,
    checkers: survey.checkers,
    checks: survey.checks,
    plan: listChecks(checks),
    agents: survey.agents.map(({ name }) => name),
    agent: chosen?.name ?? null,
    notes: [
      ...untidy,
      ...(lacksLine ? [`For completion in your editor, start the config with this line:\n${schemaLine}`] : []),
      ...(chosen ? agentNotes(chosen) : []),
    ],
  };
}

/** Copies from before fixbook was installed are kept fresh too, since files may still point at them. */
function writeSchemas(root: string, registry: Registry): string[] {
  const folder = schemaCopiesOf(root);
  if (installedSchemasOf(root) && !existsSync(folder)) return [];
  return schemaFiles(editorSchemas(registry)).map(([name, text]) => {
    replaceFile(join(folder, name), text);
    return join(folder, name);
  });
}

function backUp(file: string): string {
  let backup = `${file}.bak`;
  for (let count = 2; existsSync(backup); count++) backup = `${file}.bak.${count}`;
  copyFileSync(file, backup, constants.COPYFILE_EXCL);
  return backup;
}

/** A link may lead to a config that other projects share, so it is the link that is replaced. */
function writeConfig(file: string, text: string): void {
  if (existsSync(file) && lstatSync(file).isSymbolicLink()) rmSync(file);
  replaceFile(file, text);
}

function agentNotes(chosen: AgentChoice): string[] {
  if (needsCommand(chosen)) return ['Set agent.command in the config to the program and its arguments.'];
  return chosen.program && !isOnPath(chosen)
    ? [`${chosen.name} is not on PATH. Install it before a run needs it.`]
    : [];
}
