import { Registry } from '../../engine/actions/registry.js';
import { Problems } from '../../engine/errors/problem.js';
import { builtInPlugins } from '../project/built-in-plugins.js';
import { readProject } from '../project/open-project.js';

/** The actions by which to read a past run. A config or plugin that has broken since leaves the built-in ones. */
export function registryAt(root: string): Promise<Registry> {
  return readProject({ cwd: root }, new Problems()).then(
    ({ registry }) => registry,
    () => new Registry(builtInPlugins),
  );
}
