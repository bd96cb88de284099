import { existsSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { removeFolders } from '../../../host/remove-folders.js';
import { namesIn } from '../store/store.js';

const DOOMED = '.removing';
const LONGEST_WAIT_MS = 20;

export async function removeTree(folder: string): Promise<void> {
  if (existsSync(folder)) await removeFolders([folder]);
}

/** A large tree can take longer to delete than to make, so that goes on behind. What was cut short before goes too. */
export async function removeTreeSoon(folder: string): Promise<void> {
  const around = dirname(folder);
  if (existsSync(folder)) renameSync(folder, `${folder}-${Date.now()}${DOOMED}`);
  const doomed = namesIn(around).flatMap((name) => (name.endsWith(DOOMED) ? join(around, name) : []));
  if (doomed.length > 0) await removeFolders(doomed, LONGEST_WAIT_MS);
}
