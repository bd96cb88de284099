import { posix } from 'node:path';

export interface Rename {
  readonly from: string;
  readonly to: string;
}

const PATH_OR_MODULE = /[\w@~./:-]*\w/g;
const SEPARATOR = /::|[./]/;
const STANDS_FOR_FOLDER = /^(index|__init__|mod)$/;

/** The word by which an import names a file. */
function moduleOf(path: string): string {
  const [stem = ''] = posix.basename(path).split('.');
  return STANDS_FOR_FOLDER.test(stem) ? posix.basename(posix.dirname(path)) : stem;
}

/** Words a message so that it is the same before and after the renames, whichever of their paths or modules it quotes. */
export function withoutRenamedPaths(renames: readonly Rename[]): (message: string, file: string) => string {
  const present = new Map(renames.map(({ to }) => [moduleOf(to), moduleOf(to)]));
  for (const { from, to } of renames) if (!present.has(moduleOf(from))) present.set(moduleOf(from), moduleOf(to));
  const moved = new Set(renames.map(({ to }) => to));
  return (message, file) =>
    message.replace(PATH_OR_MODULE, (word, at: number) => {
      const parts = word.split(SEPARATOR);
      if (parts.length === 1 && !/module\W+$/i.test(message.slice(Math.max(0, at - 12), at))) return word;
      const last = parts.findLastIndex((part) => present.has(part));
      if (last >= 0) {
        const rest = word.includes('/') ? [] : parts.slice(last + 1);
        return [present.get(parts[last] ?? ''), ...rest].join('.');
      }
      // From another folder, the way to the same file is another.
      return moved.has(file) && word.startsWith('.') ? posix.basename(word) : word;
    });
}
