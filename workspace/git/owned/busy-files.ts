import { constants, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { unlessItFails } from '../../../engine/errors/unless-it-fails.js';
import { type BytePath, toBytes } from '../byte-path.js';

/** Processes and their files come and go while they are listed, and those of other users are closed to us. */
const namesIn = (folder: string): string[] => unlessItFails(() => readdirSync(folder)) ?? [];

/** Those of the files that another process has open for writing. Only Linux tells. */
export function busyAmong(top: string, paths: readonly BytePath[]): Set<BytePath> {
  const wanted = new Map(paths.map((path) => [`${toBytes(top)}/${path}`, path]));
  const busy = new Set<BytePath>();
  const processes = wanted.size === 0 ? [] : namesIn('/proc').filter((name) => /^\d+$/.test(name));
  for (const id of processes) {
    for (const descriptor of namesIn(`/proc/${id}/fd`)) {
      const path = wanted.get(unlessItFails(() => readlinkSync(`/proc/${id}/fd/${descriptor}`, 'latin1')) ?? '');
      if (path === undefined) continue;
      const about = unlessItFails(() => readFileSync(`/proc/${id}/fdinfo/${descriptor}`, 'latin1')) ?? '';
      const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(about)?.[1] ?? '0', 8);
      if (flags & (constants.O_WRONLY | constants.O_RDWR)) busy.add(path);
    }
  }
  return busy;
}
