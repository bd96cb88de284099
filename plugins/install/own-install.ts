// Where a package's dependencies are installed, and whose that install is.
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import glob from 'fast-glob';
import { disk, type Survey, setup } from '../../sdk/index.js';

const PACKAGES = ['*', '@*/*', 'lib/python*/site-packages/*'];
const IN_AN_INSTALL = /\/(node_modules|site-packages)\//;

/** The folder whose install a manifest or lock file belongs to. */
export function homeOf(file: string, ecosystem: string, locks: readonly string[], survey: Survey): string {
  const isInList = basename(dirname(file)) === 'requirements' && file.endsWith('.txt');
  const folder = isInList ? dirname(dirname(file)) : dirname(file);
  if (setup.hasAny(folder, locks)) return folder;
  // A package that is gone is no longer listed among the members.
  const isGone = !existsSync(file);
  const hasAsMember = (above: string): boolean =>
    survey
      .packagesIn(above)
      .some((member) => member.language === ecosystem && !member.standsAlone && (isGone || member.folder === folder));
  // A folder that only holds a workspace lists its members too, so the nearest is the one.
  return setup.foldersUpToRepository(folder).slice(1).find(hasAsMember) ?? folder;
}

/** A scratch copy links to the packages of the user's checkout, and installing there would write through the links. */
export function isBorrowed(install: string, top: string): boolean {
  const real = realpathSync(install);
  if (!disk.contains(top, real)) return true;
  return glob
    .sync(PACKAGES, {
      cwd: real,
      dot: true,
      onlyFiles: false,
      followSymbolicLinks: false,
      objectMode: true,
      suppressErrors: true,
    })
    .filter(({ dirent, path }) => dirent.isSymbolicLink() && existsSync(join(real, path)))
    .map(({ path }) => realpathSync(join(real, path)))
    .some((target) => !disk.contains(top, target) && IN_AN_INSTALL.test(target));
}
