import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { systemCode } from '../../../engine/errors/fixbook-error.js';
import { Git } from '../git-command.js';
import { indexesIn } from './snapshot.js';
import { namesIn, runKey, snapshotIds } from './store.js';

/** Forgets these runs' snapshots, of every work tree that they touched, and frees the space. */
export async function dropSnapshots(place: Workplace, runIds: readonly string[]): Promise<void> {
  const keys = runIds.map(runKey);
  const home = join(place.storeDirectory, 'snapshots');
  for (const directory of namesIn(home).map((name) => join(home, name))) {
    for (const id of snapshotIds(directory).filter((id) => keys.some((key) => id.endsWith(key)))) {
      // Moved first, so that a crash leaves no half of a snapshot.
      renameSync(join(directory, 'taken', id), join(directory, 'scratch', `dropped-${id}`));
    }
    const scratch = namesIn(join(directory, 'scratch'));
    for (const name of scratch.filter((name) => !isInUse(name))) remove(join(directory, 'scratch', name));
    // Work in progress needs contents that no snapshot lists yet. The next prune frees the space.
    if (scratch.some(isInUse)) continue;
    if (snapshotIds(directory).length === 0) remove(directory);
    else await keepListedContents(place, directory);
  }
}

async function keepListedContents(place: Workplace, directory: string): Promise<void> {
  const objects = join(directory, 'git', 'objects');
  const git = Git.isolated(place.exec, directory).withEnvironment({ GIT_DIR: join(directory, 'git') });
  const ids = snapshotIds(directory);
  const old = namesIn(objects).flatMap((folder) => namesIn(join(objects, folder)).map((name) => join(folder, name)));
  const blobs = new Set<string>();
  for (const id of ids) {
    const index = git.withIndex(indexesIn(join(directory, 'taken', id)).filesIndex);
    for (const record of await index.list(['ls-files', '--stage', '-z'])) blobs.add(`${record.split(' ')[1]}\n`);
  }
  const pack = await git.text(
    ['pack-objects', '--quiet', '--window=0', join(objects, 'pack', 'pack')],
    [...blobs].join(''),
  );
  const disturbed = namesIn(join(directory, 'scratch')).length > 0 || snapshotIds(directory).join() !== ids.join();
  if (disturbed) return;
  for (const file of old) if (!file.includes(pack)) remove(join(objects, file));
}

/** Scratch folders are named for the process that made them. */
function isInUse(name: string): boolean {
  const pid = Number.parseInt(name, 10);
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
