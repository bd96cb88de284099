import { Registry } from '../../engine/actions/registry.js';
import { Problems } from '../../engine/errors/problem.js';
import { child, itemsOf } from '../../engine/source/located.js';
import { builtInPlugins } from './built-in-plugins.js';
import { emptyLayer } from './layers/layer.js';
import { readLayers } from './layers/read-layers.js';
import { stackConfigs } from './layers/stack-configs.js';
import { type Project, type ProjectOptions, refuseErrors, rootOf } from './project.js';
import { provisionsOf } from './provisions.js';

/** Reads the config with all that it extends, and imports their plugins. Mistakes in them go to `problems`. */
export async function readProject(options: ProjectOptions, problems: Problems): Promise<Project> {
  const root = rootOf(options);
  const { layersAt = root } = options;
  const layers = layersAt === null ? [emptyLayer(root)] : readLayers(layersAt, problems);
  let plugins = [...builtInPlugins, ...(options.plugins ?? [])];
  for (const { config, home } of layers) {
    const named = itemsOf(child(config, 'plugins')).filter((entry) => options.mayImport?.(entry) ?? true);
    if (named.length > 0)
      plugins = await (await import('./load-plugins.js')).loadPlugins(named, home, plugins, problems);
  }
  const [registry, provided] = [new Registry(plugins), provisionsOf(plugins)];
  const { source, config, locks } = stackConfigs(layers, registry, problems);
  const openAt = (cwd: string, at?: string | null): Promise<Project> =>
    openProject({ cwd, plugins: options.plugins, layersAt: at });
  return {
    root,
    registry,
    provided,
    layers,
    layersAt,
    locks,
    configSource: source,
    openAt,
    config: problems.hasErrors ? {} : config,
  };
}

export async function openProject(options: ProjectOptions): Promise<Project> {
  const problems = new Problems();
  const project = await readProject(options, problems);
  refuseErrors(problems, 'bad-config');
  return project;
}
