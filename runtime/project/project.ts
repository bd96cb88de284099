import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from '../../engine/actions/define.js';
import { Registry } from '../../engine/actions/registry.js';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { packagePath } from '../../engine/package-path.js';
import { FolderShelf, readSourceFile } from '../../engine/playbook/shelf.js';
import { validateLocated } from '../../engine/schema/validate.js';
import { child, entriesOf, itemsOf, type Located } from '../../engine/source/located.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import type { Provisions } from '../../sdk/provisions.js';
import { builtInPlugins } from './built-in-plugins.js';
import { configSchemaOf } from './config-schema.js';
import { loadPlugins } from './load-plugins.js';
import { provisionsOf } from './provisions.js';

export interface ProjectOptions {
  /** The project's folder. The current one unless given. */
  readonly cwd?: string;
  /** Plugins to use besides the built-in ones and those that the config names. */
  readonly plugins?: readonly Plugin[];
}

/** A project's config and plugins. */
export interface Project {
  readonly root: string;
  readonly registry: Registry;
  readonly provided: Provisions;
  readonly config: JsonMap;
  /** The config as written, for pointing at a value. */
  readonly configSource: Located | undefined;
}

export const BUILT_IN_PLAYBOOKS = packagePath('playbooks');

export function rootOf({ cwd = '.' }: ProjectOptions): string {
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(cwd);
  throw new FixbookError('missing-file', `There is no folder ${resolve(cwd)}.`, { hint: 'Check the path.' });
}

export function playbookFolderOf(root: string): string {
  return join(root, '.fixbook', 'playbooks');
}

export function shelfOf(root: string): FolderShelf {
  return new FolderShelf([playbookFolderOf(root), BUILT_IN_PLAYBOOKS]);
}

export function configFileOf(root: string): string | undefined {
  const [file, other] = ['config.yaml', 'config.yml'].map((name) => join(root, '.fixbook', name)).filter(existsSync);
  if (other) throw new FixbookError('bad-config', `Both ${file} and ${other} exist.`, { hint: 'Keep one of them.' });
  return file;
}

/** Reads the config and imports its plugins. Mistakes in it go to `problems`. */
export async function readProject(options: ProjectOptions, problems: Problems): Promise<Project> {
  const root = rootOf(options);
  const file = configFileOf(root);
  const written = file ? readYaml(file, readSourceFile(file), problems) : undefined;
  const configSource = written && written.value !== null ? withoutEmptySections(written) : undefined;
  const given = [...builtInPlugins, ...(options.plugins ?? [])];
  const plugins = await loadPlugins(itemsOf(child(configSource, 'plugins')), root, given, problems);
  const [registry, provided] = [new Registry(plugins), provisionsOf(plugins)];
  const config = configSource && validateLocated(configSchemaOf(registry), configSource, problems, 'the config');
  return { root, registry, provided, configSource, config: problems.hasErrors ? {} : ((config ?? {}) as JsonMap) };
}

export async function openProject(options: ProjectOptions): Promise<Project> {
  const problems = new Problems();
  const project = await readProject(options, problems);
  refuseErrors(problems, 'bad-config');
  return project;
}

/** A key with everything under it commented out is as good as absent. */
function withoutEmptySections(config: Located): Located {
  if (!(config.value instanceof Map)) return config;
  const kept = [...entriesOf(config)].filter(([, section]) => section.value !== null);
  return {
    ...config,
    value: new Map(
      kept.map(([key, section]) => [
        key,
        key === 'policy' && section.value instanceof Map ? withoutEmptyMaps(section) : section,
      ]),
    ),
  };
}

function withoutEmptyMaps(section: Located): Located {
  return { ...section, value: new Map([...entriesOf(section)].filter(([, entry]) => entry.value !== null)) };
}

export function refuseErrors(problems: Problems, code: string): void {
  const errors = problems.list().filter(({ severity }) => severity === 'error');
  const [first] = errors;
  if (!first) return;
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  throw new FixbookError(code, `${first.file}:${first.line}:${first.column}: ${first.message}${more}`, {
    hint: first.hint,
    problems: errors,
  });
}
