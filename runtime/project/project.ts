import { realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from '../../engine/actions/define.js';
import type { Registry } from '../../engine/actions/registry.js';
import { PARALLEL_EDITS } from '../../engine/check/check-parallel.js';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { packagePath } from '../../engine/package-path.js';
import type { FolderShelf } from '../../engine/playbook/shelf.js';
import type { Located } from '../../engine/source/located.js';
import type { RecipePlaces } from '../../plugins/recipe/library/places.js';
import type { Provisions } from '../../sdk/provisions.js';
import { configFileIn } from './layers/find-layer.js';
import { emptyLayer, type Layer, type Lock, shelfFor } from './layers/layer.js';
import { readLayers } from './layers/read-layers.js';

export interface ProjectOptions {
  /** The project's folder. The current one unless given. */
  readonly cwd?: string;
  /** Plugins to use besides the built-in ones and those that the config names. */
  readonly plugins?: readonly Plugin[];
  /** @internal Asked of each plugin that the config names, before any of its code runs. */
  mayImport?(entry: Located): boolean;
  /** @internal The folder whose `.fixbook` is read in place of the project's own. Null for none. */
  readonly layersAt?: string | null;
}

/** A project's config and plugins. */
export interface Project {
  readonly root: string;
  readonly registry: Registry;
  readonly provided: Provisions;
  readonly config: JsonMap;
  /** @internal What it extends, weakest first, and last itself. */
  readonly layers: readonly Layer[];
  /** @internal */
  readonly locks: readonly Lock[];
  /** The config as written, for pointing at a value. */
  readonly configSource: Located | undefined;
  /** @internal The folder whose `.fixbook` it has. */
  readonly layersAt: string | null;
  /** @internal In place of those that its layers give. */
  recipePlaces?(): RecipePlaces;
  /** The project in another folder, with the plugins that this one was given. */
  openAt(cwd: string, /** @internal */ layersAt?: string | null): Promise<Project>;
}

declare module '../../engine/actions/action-context.js' {
  interface StepContext {
    /** @internal For an action that starts other runs. Only a step of a run has it. */
    readonly project?: Project;
  }
}

export const BUILT_IN_PLAYBOOKS = packagePath('playbooks');

export function rootOf({ cwd = '.' }: ProjectOptions): string {
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(cwd);
  throw new FixbookError('missing-file', `There is no folder ${resolve(cwd)}.`, { hint: 'Check the path.' });
}

export function playbookFolderOf(root: string): string {
  return join(root, '.fixbook', 'playbooks');
}

/** For where no project is open. A config with mistakes gives what layers it can: opening it will report them. */
export function shelfOf(root: string): FolderShelf {
  const alone = { ...emptyLayer(root), playbooks: playbookFolderOf(root) };
  return shelfFor(unlessItFails(() => readLayers(root, new Problems())) ?? [alone]);
}

export function configFileOf(root: string): string | undefined {
  return configFileIn(join(root, '.fixbook'));
}

export function refuseErrors(problems: Problems, code: string): void {
  const errors = problems.list().filter(({ severity }) => severity === 'error');
  const first = errors.find((error) => error.code !== PARALLEL_EDITS);
  if (!first) return;
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  throw new FixbookError(code, `${first.file}:${first.line}:${first.column}: ${first.message}${more}`, {
    hint: first.hint,
    problems: errors,
  });
}
