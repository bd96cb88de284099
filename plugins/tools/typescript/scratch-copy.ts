import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parsing, setup } from '../../../sdk/index.js';

const COMPILER_INPUT = /\.([cm]?[jt]sx?|jsonc?|vue)$/;

/**
 * Copies what the compiler reads in `folders` to the same absolute paths under `scratch`, so that a build there
 * writes nothing in the project. Installed packages are linked; links between workspace packages lead to the copies.
 */
export function copyForBuild(folders: readonly string[], scratch: string): void {
  const copied = new Set(folders.flatMap((folder) => [folder, realPath(folder)]));
  const above = new Set([...copied].flatMap(setup.foldersUpFrom));

  function isCopied(path: string): boolean {
    const upward = setup.foldersUpFrom(path);
    const nearest = upward.find((folder) => copied.has(folder) || basename(folder) === 'node_modules');
    return nearest !== undefined && copied.has(nearest);
  }

  function mirror(folder: string): void {
    fs.mkdirSync(join(scratch, folder), { recursive: true });
    const holdsPackages = /(^|\/)node_modules(\/@[^/]+)?$/.test(folder);
    const whole = isCopied(folder);
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name);
      if (path === scratch) continue;
      const copy = join(scratch, path);
      const isPackageFolder = entry.name === 'node_modules' || (holdsPackages && entry.name.startsWith('@'));
      if (isPackageFolder || (above.has(path) && !entry.isSymbolicLink())) mirror(path);
      else if (entry.isSymbolicLink() && (whole || holdsPackages || above.has(path))) {
        const target = realPath(path);
        fs.symlinkSync(isCopied(target) || above.has(target) ? join(scratch, target) : target, copy);
      } else if (holdsPackages) fs.symlinkSync(path, copy);
      else if (entry.isFile() && (whole ? COMPILER_INPUT : /^(package|tsconfig.*)\.json$/).test(entry.name)) {
        fs.copyFileSync(path, copy, fs.constants.COPYFILE_FICLONE);
      } else if (entry.isDirectory() && whole && entry.name !== '.git' && !fs.existsSync(join(path, 'pyvenv.cfg'))) {
        mirror(path);
      }
    }
  }

  mirror('/');
}

function entriesOf(folder: string): fs.Dirent[] {
  return parsing.unlessItFails(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** Where a path leads, though its end may not have been built yet. */
function realPath(path: string): string {
  try {
    return fs.realpathSync(path);
  } catch {
    const parent = realPath(dirname(path));
    const isLink = entriesOf(parent).some((entry) => entry.name === basename(path) && entry.isSymbolicLink());
    return resolve(parent, isLink ? fs.readlinkSync(path) : basename(path));
  }
}
