import { openForWriting } from '../../../host/process-table.js';
import { type BytePath, toBytes } from '../byte-path.js';

/** Those of the files that another process has open for writing. */
export function busyAmong(top: string, paths: readonly BytePath[]): Set<BytePath> {
  const folder = `${toBytes(top)}/`;
  return new Set(openForWriting(new Set(paths.map((path) => folder + path))).map((file) => file.slice(folder.length)));
}
