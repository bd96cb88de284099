import { homedir } from 'node:os';
import { join } from 'node:path';
import glob from 'fast-glob';
import { keysIn, mapsIn, setup, textAt, textsIn, valueAt } from '../../../sdk/index.js';
import { parsed } from '../declared.js';
import {
  type Declaration,
  type Declaring,
  type Ecosystem,
  type Installed,
  named,
  nearest,
  remembering,
} from './ecosystem.js';
import { isAtOdds } from './versions.js';

const SECTIONS = ['dependencies', 'dev-dependencies', 'build-dependencies'];

/** To Cargo, a bare version is one with a caret. */
const rangeOf = (declared: string): string =>
  declared
    .split(',')
    .map((clause) => clause.trim().replace(/^(?=\d[^*]*$)/, '^'))
    .join(' ');

/** What a member takes from its workspace has no version of its own, and is reported for the workspace. */
function declarations(files: Declaring): Declaration[] {
  const lockAt = remembering((path) => mapsIn(valueAt(parsed(files.get(path) ?? '', '.toml'), 'package')));
  return named(files, /Cargo\.toml$/).flatMap(([manifest, text]) => {
    const document = parsed(text, '.toml');
    const lock = lockAt(nearest(files, manifest, ['Cargo.lock']) ?? '');
    // Of a crate that is locked in several versions, a package's entry names the one that it has.
    const chosen = textsIn(
      valueAt(
        lock.find(({ name }) => name === textAt(document, 'package', 'name')),
        'dependencies',
      ),
    );
    const targets = keysIn(valueAt(document, 'target')).map((target) => valueAt(document, 'target', target));
    return [document, valueAt(document, 'workspace'), ...targets]
      .flatMap((table) => SECTIONS.map((section) => valueAt(table, section)))
      .flatMap((table) =>
        keysIn(table).flatMap((key): Declaration[] => {
          const declared = textAt(table, key, 'version') || textAt(table, key);
          if (declared === '' || valueAt(table, key, 'path') !== undefined) return [];
          const [name, range] = [textAt(table, key, 'package') || key, rangeOf(declared)];
          const versions = lock.filter((one) => one.name === name).map((one) => textAt(one, 'version'));
          const fitting = versions.filter((version) => !isAtOdds(version, range));
          const locked = fitting.find((version) => chosen.includes(`${name} ${version}`)) ?? fitting.at(-1) ?? '';
          return [{ manifest, name, identity: key, declared, range, locked }];
        }),
      );
  });
}

function locate(name: string, near: string, version: string): Installed | undefined {
  const sources = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'registry/src');
  const folder = [
    ...setup.foldersUpToRepository(near).map((above) => join(above, 'vendor')),
    ...glob.sync('*', { cwd: sources, onlyDirectories: true, absolute: true, suppressErrors: true }),
  ]
    .flatMap((crates) => [join(crates, `${name}-${version}`), join(crates, name)])
    .find((crate) => textAt(setup.tomlOf(join(crate, 'Cargo.toml')), 'package', 'version') === version);
  return folder && version !== '' ? { version, folder } : undefined;
}

export const rust: Ecosystem = { files: /(^|\/)Cargo\.(toml|lock)$/, declarations, locator: () => locate };
