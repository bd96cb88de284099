import { Registry } from '../../engine/actions/registry.js';
import type { JsonMap } from '../../engine/data/json.js';
import { Problems } from '../../engine/errors/problem.js';
import { validateLocated } from '../../engine/schema/validate.js';
import { child, entriesOf, itemsOf, type Located } from '../../engine/source/located.js';
import { readText } from '../../engine/source/read-text.js';
import { readYaml } from '../../engine/source/read-yaml.js';
import { builtInPlugins } from './built-in-plugins.js';
import { configSchemaOf } from './config-schema.js';
import { configFileOf, type Project, type ProjectOptions, refuseErrors, rootOf } from './project.js';
import { provisionsOf } from './provisions.js';

/** Reads the config and imports its plugins. Mistakes in it go to `problems`. */
export async function readProject(options: ProjectOptions, problems: Problems): Promise<Project> {
  const root = rootOf(options);
  const file = configFileOf(root);
  const written = file ? readYaml(file, readText(file, { strict: true }), problems) : undefined;
  const configSource = written && written.value !== null ? withoutEmptySections(written) : undefined;
  const given = [...builtInPlugins, ...(options.plugins ?? [])];
  const named = itemsOf(child(configSource, 'plugins')).filter((entry) => options.mayImport?.(entry) ?? true);
  const plugins =
    named.length === 0 ? given : await (await import('./load-plugins.js')).loadPlugins(named, root, given, problems);
  const [registry, provided] = [new Registry(plugins), provisionsOf(plugins)];
  const config = configSource && validateLocated(configSchemaOf(registry), configSource, problems, 'the config');
  const openAt = (cwd: string): Promise<Project> => openProject({ cwd, plugins: options.plugins });
  return {
    root,
    registry,
    provided,
    configSource,
    openAt,
    config: problems.hasErrors ? {} : ((config ?? {}) as JsonMap),
  };
}

export async function openProject(options: ProjectOptions): Promise<Project> {
  const problems = new Problems();
  const project = await readProject(options, problems);
  refuseErrors(problems, 'bad-config');
  return project;
}

/** A key with everything under it commented out is as good as absent. */
function withoutEmptySections(section: Located, isTop = true): Located {
  if (!(section.value instanceof Map)) return section;
  const kept = new Map([...entriesOf(section)].filter(([, entry]) => entry.value !== null));
  const policy = isTop && kept.get('policy');
  if (policy) kept.set('policy', withoutEmptySections(policy, false));
  return { ...section, value: kept };
}
