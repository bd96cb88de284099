import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';

type Run = Pick<Workplace, 'runDirectory'>;

const fileOf = ({ runDirectory }: Run): string => join(runDirectory, 'start-snapshot');

/** The snapshot from before the run's first write, or null if it has not written yet. */
export function startSnapshot(place: Run): string | null {
  return existsSync(fileOf(place)) ? readFileSync(fileOf(place), 'utf8').trim() : null;
}

export function recordStartSnapshot(place: Run, id: string): void {
  mkdirSync(place.runDirectory, { recursive: true });
  writeFileSync(`${fileOf(place)}.new`, `${id}\n`, { flush: true });
  renameSync(`${fileOf(place)}.new`, fileOf(place));
}
