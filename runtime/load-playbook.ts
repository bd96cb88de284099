import { resolve } from 'node:path';
import { checkPlaybooks } from '../engine/check/check-playbook.js';
import { type Problem, Problems } from '../engine/errors/problem.js';
import { Loader } from '../engine/playbook/loader.js';
import type { Playbook } from '../engine/playbook/playbook.js';
import { type FolderShelf, isPath } from '../engine/playbook/shelf.js';
import { shelfFor } from './project/layers/layer.js';
import { checkConfigPolicy } from './project/policy-overrides.js';
import { type Project, refuseErrors } from './project/project.js';

/** A playbook that has passed `check`, with the project that it was loaded for. */
export interface LoadedPlaybook {
  readonly name: string;
  readonly description: string;
  readonly warnings: readonly Problem[];
  /** @internal */
  readonly playbook: Playbook;
  /** @internal */
  readonly project: Project;
  /** @internal */
  readonly reference: string;
  /** @internal */
  readonly shelf: Pick<FolderShelf, 'record'>;
  /** @internal It is to be run in a private work tree. */
  readonly isolated?: boolean;
  /** @internal It has been loaded as the base of the change that it is to judge has it. */
  readonly isOfBase?: boolean;
}

/** A name stays a name, and a path is taken from the project's root. */
export function absoluteReference(reference: string, root: string): string {
  return isPath(reference) ? resolve(root, reference) : reference;
}

/** @internal `isolated`: with the playbooks that a run in a private work tree needs. */
export function loadInProject(nameOrPath: string, project: Project, isolated = false): LoadedPlaybook {
  const problems = new Problems();
  const shelf = shelfFor(project.layers);
  const reference = absoluteReference(nameOrPath, project.root);
  const playbook = new Loader(shelf, problems, project.registry).load(reference, isolated) as Playbook;
  if (playbook) {
    checkPlaybooks([playbook], project.registry, problems);
    checkConfigPolicy(project, [playbook], shelf.names(), problems);
  }
  refuseErrors(problems, 'bad-playbook');
  const { name, description } = playbook;
  return { name, description, warnings: problems.list(), playbook, project, reference, shelf, isolated };
}
