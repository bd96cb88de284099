import { dirname, join } from 'node:path';
import type { Span } from '../../../engine/errors/problem.js';
import type { Playbook } from '../../../engine/playbook/playbook.js';
import { builtInFolder, flatFolder } from '../../../engine/playbook/playbook-folder.js';
import { FolderShelf } from '../../../engine/playbook/shelf.js';
import type { Located } from '../../../engine/source/located.js';
import { contains } from '../../../workspace/files/path-guard.js';

/** Where a layer's files are. */
export interface LayerPlace {
  /** The folder that its config's paths start from. */
  readonly home: string;
  readonly configFile: string | undefined;
  readonly playbooks: string | undefined;
}

/** A config with the playbooks beside it: the project's own, or one that it extends. */
export interface Layer extends LayerPlace {
  /** A package's name, a path from the project's root, or `project`. */
  readonly name: string;
  readonly config: Located | undefined;
}

/** One entry of a layer's `locked`. */
export interface Lock {
  readonly path: readonly string[];
  readonly span: Span;
  /** The name of the layer that locked it. */
  readonly by: string;
  /** That layer and those beneath it, which alone have a say. */
  readonly layers: readonly Layer[];
  /** Their configs, stacked. */
  readonly config: Located | undefined;
  /** A playbook as they alone would give it, if they have it. */
  load(name: string): Playbook | undefined;
}

export const OWN_LAYER = 'project';

export function emptyLayer(home: string): Layer {
  return { name: OWN_LAYER, home, configFile: undefined, config: undefined, playbooks: undefined };
}

/** A layer that is only a config file has none. */
export const recipeFolderOf = ({ playbooks }: LayerPlace): string | undefined =>
  playbooks && join(dirname(playbooks), 'recipes');

/** `layers` are weakest first, as they are everywhere. */
export function shelfFor(layers: readonly Layer[]): FolderShelf {
  const folders = layers.toReversed().flatMap(({ playbooks }) => (playbooks ? flatFolder(playbooks) : []));
  return new FolderShelf([...folders, builtInFolder]);
}

/** The name of the layer that a file belongs to. Nothing for one that lies in none. */
export function layerOf(file: string, layers: readonly Layer[]): string | undefined {
  if (builtInFolder.holds(file)) return 'built-in';
  return layers.find(({ configFile, playbooks }) => file === configFile || (playbooks && contains(playbooks, file)))
    ?.name;
}
