import { existsSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import glob from 'fast-glob';
import { type Json, keysIn, setup, textAt, valueAt } from '../../../sdk/index.js';
import { parsed } from '../declared.js';
import {
  type Declaration,
  type Declaring,
  type Ecosystem,
  type Locate,
  named,
  nearest,
  remembering,
} from './ecosystem.js';
import { LOCKS, SECTIONS } from './javascript-locks.js';
import type { UnmetPeer } from './schemas.js';
import { isAtOdds } from './versions.js';

const OWN_CODE = /^(workspace|link|portal):/;
/** What is hoisted, by npm and Yarn or by pnpm. */
const NEIGHBOURS = ['{*,@*/*}/package.json', '.pnpm/node_modules/{*,@*/*}/package.json'];

function declarations(files: Declaring): Declaration[] {
  const documentAt = remembering((path) => parsed(files.get(path) ?? '', posix.extname(path)));
  const lockAt = remembering((path) => LOCKS[posix.basename(path)]?.(files.get(path) ?? ''));
  return named(files, /(^|\/)package\.json$/).flatMap(([manifest]) => {
    const lock = nearest(files, manifest, Object.keys(LOCKS)) ?? '';
    const top = posix.dirname(lock || manifest);
    const member = posix.relative(top, posix.dirname(manifest)) || '.';
    const [own, root] = [documentAt(manifest), documentAt(posix.join(top, 'package.json'))];
    const shared = [
      documentAt(nearest(files, manifest, ['pnpm-workspace.yaml']) ?? ''),
      root,
      valueAt(root, 'workspaces'),
    ];
    const forced = overridesIn([...shared, valueAt(root, 'pnpm')]);
    const direct = new Map(SECTIONS.flatMap((section) => textEntries(valueAt(own, section))));
    return [...new Map([...(member === '.' ? forced : []), ...direct])]
      .filter(([, written]) => !OWN_CODE.test(written))
      .map(([name, written]): Declaration => {
        const declared = forced.get(name) ?? fromCatalog(name, written, shared);
        const locked = lockAt(lock)?.(member, name, declared) ?? '';
        return { manifest, name, declared, range: declared.replace(/^npm:(@?[^@]+@)?/, ''), locked };
      });
  });
}

const textEntries = (map: Json | undefined): [string, string][] =>
  keysIn(map).flatMap((key): [string, string][] =>
    typeof valueAt(map, key) === 'string' ? [[key, textAt(map, key)]] : [],
  );

/** Those that hold for a package wherever it is needed. One that starts with `$` only repeats a dependency. */
function overridesIn(documents: readonly (Json | undefined)[]): Map<string, string> {
  const entries = documents.flatMap((one) =>
    ['overrides', 'resolutions'].flatMap((key) => textEntries(valueAt(one, key))),
  );
  return new Map(entries.filter(([name, range]) => /^(@[\w.-]+\/)?[\w.-]+$/.test(name) && !range.startsWith('$')));
}

function fromCatalog(name: string, written: string, documents: readonly (Json | undefined)[]): string {
  if (!written.startsWith('catalog:')) return written;
  const catalog = written.slice('catalog:'.length) || 'default';
  const places = [['catalogs', catalog], ...(catalog === 'default' ? [['catalog']] : [])];
  return documents.flatMap((one) => places.map((keys) => textAt(one, ...keys, name))).find(Boolean) ?? written;
}

function locator(): Locate {
  const manifestIn = remembering(setup.manifestIn);
  const installsAbove = (folder: string): string[] =>
    setup.foldersUpFrom(folder).map((one) => join(one, 'node_modules'));
  const packagesIn = remembering((cwd) =>
    glob.sync(NEIGHBOURS, { cwd, suppressErrors: true }).map((file) => realpathSync(join(cwd, file, '..'))),
  );

  /** The real folder, beside which pnpm puts a package's peers. */
  function resolve(name: string, from: string): string | undefined {
    const found = installsAbove(from).find((install) => existsSync(join(install, name, 'package.json')));
    return found && realpathSync(join(found, name));
  }

  function unmet(folder: string, peer: string): UnmetPeer[] {
    const manifest = manifestIn(folder);
    const range = textAt(manifest, 'peerDependencies', peer);
    if (range === '') return [];
    const home = resolve(peer, folder);
    const found = home ? textAt(manifestIn(home), 'version') : '';
    const isOptional = valueAt(manifest, 'peerDependenciesMeta', peer, 'optional') === true;
    if (home ? !isAtOdds(found, range) : isOptional) return [];
    return [{ package: textAt(manifest, 'name'), version: textAt(manifest, 'version'), peer, range, found }];
  }

  return (name, near) => {
    const folder = resolve(name, near);
    if (!folder) return undefined;
    const unmetPeers = (): UnmetPeer[] => [
      ...keysIn(valueAt(manifestIn(folder), 'peerDependencies')).flatMap((peer) => unmet(folder, peer)),
      ...setup
        .foldersUpToRepository(near)
        .flatMap((one) => packagesIn(join(one, 'node_modules')))
        .flatMap((other) => (resolve(name, other) === folder ? unmet(other, name) : [])),
    ];
    return { folder, version: textAt(manifestIn(folder), 'version'), unmetPeers };
  };
}

export const javascript: Ecosystem = {
  files: /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|(yarn|bun)\.lock)$/,
  declarations,
  locator,
};
