import { posix } from 'node:path';
import { type Json, keysIn, mapsIn, setup, textAt, valueAt } from '../../../sdk/index.js';
import { meaningfulLines, parsed } from '../declared.js';
import { type Distribution, distributionsIn, nameIn, requirementsIn } from '../python.js';
import {
  type Declaration,
  type Declaring,
  type Ecosystem,
  type Locate,
  named,
  nearest,
  remembering,
} from './ecosystem.js';
import type { UnmetPeer } from './schemas.js';
import { comparable, isAtOdds } from './versions.js';

const MANIFESTS = /(^|\/)(pyproject\.toml|([^/]*requirements[^/]*|requirements\/[^/]+)\.txt)$/;
const LOCKS = ['uv.lock', 'poetry.lock', 'pdm.lock'];

/** What follows the name and the extras, up to a marker or an option. */
const specifierIn = (requirement: string): string =>
  requirement.replace(/^[\w.-]+\s*(\[[^\]]*\])?|(;|\s--|\\$).*|[()]/g, '').trim();

/** PEP 440's clauses, and Poetry's, in semver's words. An exclusion is left out. */
function rangeOf(specifier: string): string {
  const clauses = specifier.split(',').map((clause) => {
    const [, operator = '', version = ''] = /^\s*([~=!<>^]*)\s*(.*?)\s*$/.exec(clause) ?? [];
    if (operator === '!=') return '';
    if (operator === '~=') return `>=${comparable(version)} ${version.replace(/\.[^.]*$/, '')}.x`;
    if (version.endsWith('*') || /^[~^]$/.test(operator)) return operator.replace(/^=+/, '') + version;
    return operator.replace(/^=+/, '') + (comparable(version) ?? version);
  });
  return clauses.join(' ').trim();
}

function poetryEntries(manifest: Json | undefined): [name: string, specifier: string][] {
  const poetry = valueAt(manifest, 'tool', 'poetry');
  const groups = keysIn(valueAt(poetry, 'group')).map((group) => valueAt(poetry, 'group', group, 'dependencies'));
  return [valueAt(poetry, 'dependencies'), valueAt(poetry, 'dev-dependencies'), ...groups].flatMap((table) =>
    keysIn(table)
      .filter((name) => name !== 'python')
      .map((name): [string, string] => [nameIn(name), textAt(table, name, 'version') || textAt(table, name)]),
  );
}

function declarations(files: Declaring): Declaration[] {
  const lockAt = remembering((path) => mapsIn(valueAt(parsed(files.get(path) ?? '', '.toml'), 'package')));
  return named(files, MANIFESTS).flatMap(([manifest, text]) => {
    const isList = posix.extname(manifest) === '.txt';
    const document = isList ? undefined : parsed(text, '.toml');
    const requirements = isList
      ? meaningfulLines(text).filter((line) => !/^\S*[/:]/.test(line))
      : requirementsIn(document);
    const entries = [...requirements.map((one) => [nameIn(one), specifierIn(one)]), ...poetryEntries(document)];
    const lock = isList ? [] : lockAt(nearest(files, manifest, LOCKS) ?? '');
    return entries
      .filter(([name]) => name !== '')
      .map(([name = '', declared = '']): Declaration => {
        // A lock that has several, for several Pythons, has the newest last.
        const entry = lock.findLast((one) => setup.pythonName(textAt(one, 'name')) === name);
        return { manifest, name, declared, range: rangeOf(declared), locked: textAt(entry, 'version') };
      });
  });
}

/** A requirement with a marker may not apply here, so it is passed over. */
function unmetBy(needing: Distribution, all: readonly Distribution[]): UnmetPeer[] {
  return needing.requirements
    .filter((requirement) => !requirement.includes(';'))
    .flatMap((requirement) => {
      const [peer, range] = [nameIn(requirement), specifierIn(requirement)];
      const found = all.find(({ name }) => name === peer)?.version ?? '';
      const isMet = found !== '' && !isAtOdds(found, rangeOf(range));
      return isMet ? [] : { package: needing.name, version: needing.version, peer, range, found };
    });
}

function locator(): Locate {
  const installedIn = remembering(distributionsIn);
  return (name, near) => {
    const all =
      setup
        .virtualEnvironments(near)
        .map(installedIn)
        .find((found) => found.length > 0) ?? [];
    const own = all.find((one) => one.name === name);
    if (!own) return undefined;
    const unmetPeers = (): UnmetPeer[] =>
      all.flatMap((one) => unmetBy(one, all)).filter((unmet) => unmet.package === name || unmet.peer === name);
    return { version: own.version, folder: posix.dirname(own.metadata), description: own.metadata, unmetPeers };
  };
}

export const python: Ecosystem = {
  files: new RegExp(`${MANIFESTS.source}|(^|/)(uv|poetry|pdm)\\.lock$`),
  declarations,
  locator,
};
