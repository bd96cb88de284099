// A private tree says in its git directory which tree it was made from, and for which run.
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { locateProject } from '../locate-project.js';

const FILE = 'fixbook-origin.json';

interface Origin {
  readonly run: string;
  /** The folder of the user's that this one stands for, through any number of copies. */
  readonly folder: string;
}

export function originAt(folder: string): Origin | undefined {
  const { top, gitDirectory } = locateProject(folder);
  if (!gitDirectory || !existsSync(join(gitDirectory, FILE))) return undefined;
  const origin: Origin = JSON.parse(readFileSync(join(gitDirectory, FILE), 'utf8'));
  return { ...origin, folder: join(origin.folder, relative(top, realpathSync(folder))) };
}

export function noteOrigin(top: string, source: string, run: string): void {
  const origin: Origin = { run, folder: originAt(source)?.folder ?? source };
  writeFileSync(join(top, '.git', FILE), JSON.stringify(origin));
}

export function movedTo<Place extends Workplace>(place: Place, root: string): Place {
  const exec: Workplace['exec'] = (argv, options) =>
    place.exec(argv, { ...options, cwd: resolve(root, options?.cwd ?? '.') });
  return { ...place, root, exec };
}

/** For what belongs to the project and to no copy of its files: issues, stored values and learned fixes. */
export function atOrigin<Place extends Workplace>(place: Place): Place {
  const origin = originAt(place.root);
  return origin ? movedTo(place, origin.folder) : place;
}
