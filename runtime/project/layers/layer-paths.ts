import { relative, resolve } from 'node:path';
import fastGlob from 'fast-glob';
import { type Playbook, withDependencies } from '../../../engine/playbook/playbook.js';
import { builtInFolder } from '../../../engine/playbook/playbook-folder.js';
import { child, itemsOf } from '../../../engine/source/located.js';
import { contains, isFile } from '../../../workspace/files/path-guard.js';
import { locateProject } from '../../../workspace/git/locate-project.js';
import { type Layer, recipeFolderOf } from './layer.js';

/**
 * Globs, from the project's root, of what decides how a run goes and lies outside `.fixbook`: the layers that the project
 * extends, and the playbooks that it reaches by a path.
 */
export function layerPaths(layers: readonly Layer[], main: Playbook): string[] {
  const root = (layers.at(-1) as Layer).home;
  const ofLayers = layers.slice(0, -1).flatMap((layer) => {
    const { home, config, configFile, playbooks } = layer;
    // A folder that is more than a layer, such as a monorepo's top, has files that an agent is there to edit.
    const isAllLayer = playbooks !== undefined && relative(home, playbooks) === 'playbooks' && !contains(home, root);
    const plugins = itemsOf(child(config, 'plugins')).map(({ value }) => resolve(home, String(value)));
    return isAllLayer
      ? [home]
      : [configFile ?? [], playbooks ?? [], recipeFolderOf(layer) ?? [], plugins.filter(isFile)].flat();
  });
  const { top } = locateProject(root);
  const byPath = filesOf(main).filter((file) => contains(top, file));
  const paths = [...new Set([...ofLayers, ...byPath])].map((path) => relative(root, path));
  return paths
    .filter((path) => !path.startsWith('.fixbook/'))
    .map((path) => fastGlob.escapePath(path))
    .flatMap((glob) => [glob, `${glob}/**`]);
}

/** The files of a playbook and of all that it calls and extends, but for the built-in ones. */
export function filesOf(main: Playbook): string[] {
  return withDependencies(main)
    .flatMap(({ file, bases }) => [file, ...bases.map(({ span }) => span.file)])
    .filter((file) => !builtInFolder.holds(file));
}
