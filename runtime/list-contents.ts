import type { Action } from '../engine/actions/define.js';
import { Problems } from '../engine/errors/problem.js';
import { Loader } from '../engine/playbook/loader.js';
import { calleesOf } from '../engine/playbook/playbook.js';
import { builtInFolder } from '../engine/playbook/playbook-folder.js';
import { layerOf, shelfFor } from './project/layers/layer.js';
import type { Project } from './project/project.js';

export interface ListedPlaybook {
  readonly name: string;
  readonly description: string;
  readonly origin: 'built-in' | 'override' | 'project';
  readonly file: string;
  /** `built-in`, `project`, or the policy package that has the file. */
  readonly layer: string | undefined;
  readonly internal: boolean;
  readonly called_by: readonly string[];
}

export type ListedAction = Pick<Action, 'description' | 'effect' | 'input' | 'output'> & { readonly name: string };

export function listPlaybooks({ layers, registry }: Project): ListedPlaybook[] {
  const shelf = shelfFor(layers);
  // A playbook with mistakes is still listed. `check` is where they are shown.
  const loader = new Loader(shelf, new Problems(), registry);
  const loaded = shelf.names().map((name) => ({ name, playbook: loader.load(name), files: shelf.find(name, '') }));
  return loaded.map(({ name, playbook, files: [file = '', ...behind] }) => ({
    name,
    description: playbook?.description ?? `It does not load: see \`fixbook check ${name}\`.`,
    origin: builtInFolder.holds(file) ? 'built-in' : behind.length > 0 ? 'override' : 'project',
    file,
    layer: layerOf(file, layers),
    internal: playbook?.isInternal ?? false,
    called_by: loaded
      .filter(
        ({ playbook: caller }) =>
          playbook &&
          caller &&
          [...caller.states.values()].some((state) => calleesOf(caller, state).includes(playbook)),
      )
      .map((caller) => caller.name),
  }));
}

export function listActions({ registry }: Project): ListedAction[] {
  return [...registry.actions].map(([name, { description = '', effect, input, output }]) => ({
    name,
    description,
    effect,
    input,
    output,
  }));
}
