// A step in one of the run's private work trees needs no lock and no record: all of that tree is the run's.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { Pause } from '../../engine/actions/pause.js';
import type { ActionCall } from '../../engine/machine/world.js';
import { originAt } from '../../workspace/git/private-tree/origin.js';
import type { StoredRun } from './run-store.js';

export function privateFolderOf({ id }: StoredRun, { directory }: ActionCall): string | undefined {
  return isAbsolute(directory) && existsSync(directory) && originAt(directory)?.run === id ? directory : undefined;
}

/** Whoever is handed a step must know where the files are. */
export function rethrowNaming(folder: string, thrown: unknown): never {
  if (!(thrown instanceof Pause) || thrown.reason !== 'manual') throw thrown;
  const { reason, message, details, expectsEdits } = thrown;
  const where = `This step has a private copy of the project. Work there, and not in your own files:\n  ${folder}`;
  throw new Pause(reason, `${where}\n\n${message}`, { details: { ...details, folder }, expectsEdits });
}
