import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { isFile } from '../../../engine/playbook/playbook-folder.js';
import { commonDirectoryOf, locateProject } from '../../../workspace/git/locate-project.js';
import { originAt } from '../../../workspace/git/private-tree/origin.js';
import { type LayerPlace, recipeFolderOf } from './layer.js';

const CONFIG_NAMES = ['config.yaml', 'config.yml'];

export function configFileIn(folder: string): string | undefined {
  const [file, other] = CONFIG_NAMES.map((name) => join(folder, name)).filter(isFile);
  if (other) throw new FixbookError('bad-config', `Both ${file} and ${other} exist.`, { hint: 'Keep one of them.' });
  return file;
}

/** The layer in a folder that is laid out like `.fixbook`. */
export function layerIn(folder: string): LayerPlace {
  const home = basename(folder) === '.fixbook' ? dirname(folder) : folder;
  return { home, configFile: configFileIn(folder), playbooks: join(folder, 'playbooks') };
}

/** What an `extends` of the layer `from` means: a path, or else a package, perhaps with a path inside it. */
export function findLayer(reference: string, from: LayerPlace): (LayerPlace & { isPackage: boolean }) | undefined {
  const starts = [from.home, dirname(from.configFile ?? from.home)];
  const packages = /^[./]/.test(reference) ? [] : packageFolders(from.home);
  for (const folder of [...starts, ...packages]) {
    const place = layerAt(resolve(folder, reference));
    if (place) return { ...place, isPackage: packages.includes(folder) };
  }
  return undefined;
}

function layerAt(path: string): LayerPlace | undefined {
  if (!existsSync(path)) return undefined;
  const real = realpathSync(path);
  if (isFile(real)) {
    const beside = layerIn(dirname(real));
    return beside.configFile === real ? beside : { home: beside.home, configFile: real, playbooks: undefined };
  }
  const isLayer = (place: LayerPlace): boolean =>
    [place.configFile, place.playbooks, recipeFolderOf(place)].some((path) => path && existsSync(path));
  // A package's own `.fixbook` is for working on that package, so it counts only when there is nothing else.
  const [plain, dotted] = [layerIn(real), layerIn(join(real, '.fixbook'))];
  return [plain, dotted].find(({ configFile }) => configFile) ?? [plain, dotted].find(isLayer);
}

/** As Node looks for a package. A work tree that has installed nothing then has those of the checkout that it is from. */
function packageFolders(home: string): string[] {
  const { top, gitDirectory } = locateProject(home);
  const common = gitDirectory && commonDirectoryOf(gitDirectory);
  const mainCheckout = common && common !== gitDirectory ? join(dirname(common), relative(top, home)) : undefined;
  const upFrom = (folder: string): string[] => [folder, ...(folder === dirname(folder) ? [] : upFrom(dirname(folder)))];
  return [home, originAt(home)?.folder, mainCheckout]
    .flatMap((start) => (start ? upFrom(start) : []))
    .map((folder) => join(folder, 'node_modules'));
}
