import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { disk, type Package, setup } from '../../../sdk/index.js';

const LONGEST_PATH = 1024;

/**
 * Gives the function that finds the project's files which a printed path may mean: from the folder that it was printed
 * in, from the root or from a package, or with another machine's folders before it.
 */
export function placeFinder(
  root: string,
  packages: readonly Package[],
): (printed: string, folder?: string) => string[] {
  const known = new Map<string, string[]>();
  const [above, below] = [setup.foldersUpToRepository(root), packages.map(({ folder }) => folder)];
  const parents = new Set(
    below
      .map(dirname)
      .filter((folder) => folder !== root)
      .map((folder) => basename(folder)),
  );
  const under = (folders: readonly string[], path: string): string[] =>
    [...new Set(folders.map((folder) => resolve(folder, path)))].filter(
      (file) => disk.contains(root, file) && existsSync(file),
    );

  function find(printed: string, folder?: string): string[] {
    const asPrinted = folder ? under([folder], printed) : [];
    if (asPrinted.length > 0) return asPrinted;
    const path = printed
      .replace(/^file:\/\//, '')
      .replaceAll('\\', '/')
      .replace(/^[A-Za-z]:\//, '/');
    const parts = path.split('/');
    // Past `packages/`, what is left would be looked for in a package that it is not of.
    const last = parts.findLastIndex((part) => parents.has(part));
    const starts = parts.map((_, start) => start).filter((start) => last < 0 || start <= last);
    const endings = isAbsolute(path) ? starts.map((start) => parts.slice(start).join('/')).filter(Boolean) : [path];
    for (const ending of endings) {
      const near = folder ? under([folder], ending) : [];
      const found = near.length > 0 ? near : under([...above, ...below], ending);
      if (found.length > 0) return found;
    }
    return [];
  }

  return (printed, folder) => {
    const key = `${folder}\0${printed}`;
    if (!known.has(key)) known.set(key, printed.length > LONGEST_PATH ? [] : find(printed, folder));
    return known.get(key) ?? [];
  };
}
