// The installs whose manifests or lock files have changed since a snapshot.
import { existsSync, realpathSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import glob from 'fast-glob';
import micromatch from 'micromatch';
import { type ActionContext, documents, groupBy, setup, textAt } from '../../sdk/index.js';
import { declaresOtherwise, INSTALLED, type Revision } from './declared.js';
import { homeOf, isBorrowed } from './own-install.js';
import { pythonFacts } from './python.js';
import type { Ecosystem, Stale } from './schemas.js';

export interface Search {
  readonly since: string;
  readonly undone: boolean;
  readonly ecosystems: Readonly<Record<string, Ecosystem>>;
}

export async function findStale({ since, undone, ecosystems }: Search, place: ActionContext): Promise<Stale[]> {
  const root = realpathSync(place.root);
  const readers = Object.entries(ecosystems).map(([name, ecosystem]) => ({
    name,
    ecosystem,
    keysOf: keysBy(ecosystem),
  }));
  const isDeclaring = (path: string): boolean => !INSTALLED.test(path) && readers.some(({ keysOf }) => keysOf(path));
  const { snapshots } = place;
  const changes = (await snapshots.changes({ since, whose: 'own' })).filter(({ path }) => isDeclaring(path));
  const contents = await snapshots.contents(changes.flatMap(({ before }) => before ?? []));
  const revisions = changes.map((change): Revision => {
    const [path, before] = [resolve(root, change.path), contents.get(change.before?.hash ?? '')];
    return { path, before: before ? documents.decodeText(before) : '', now: setup.textOf(path) };
  });

  // What was installed before the run is the user's, though an edit that is now undone had declared it.
  const sparedBefore = undone ? (await snapshots.about((await snapshots.about(since)).first)).takenAt : 0;
  const survey = await place.survey();
  const found: Stale[] = [];
  for (const { name, ecosystem, keysOf } of readers) {
    const changed = revisions.filter((revision) => {
      const keys = keysOf(revision.path);
      return keys && declaresOtherwise(revision, keys);
    });
    for (const [folder, own] of groupBy(changed, ({ path }) => homeOf(path, name, ecosystem.locks, survey))) {
      if (!existsSync(folder)) continue;
      const state = await stateOf(folder, ecosystem, place);
      const declaring = glob.sync([...Object.keys(ecosystem.manifests), ...ecosystem.locks], {
        cwd: folder,
        absolute: true,
      });
      const python = existsSync(join(state.install || folder, 'pyvenv.cfg'))
        ? pythonFacts({ folder, environment: state.install, revisions: own, declaring, sparedBefore })
        : { requirements: [], extras: [], dropped: [] };
      const paths = own.map(({ path }) => relative(root, path));
      found.push({ ecosystem: name, folder: relative(root, folder) || '.', changed: paths, ...state, ...python });
    }
  }
  return found;
}

/** Gives the keys that count in a file, or nothing for a file that is not the ecosystem's. */
function keysBy({ manifests, locks }: Ecosystem): (path: string) => readonly string[] | undefined {
  const patterns = Object.entries(manifests).map(([pattern, keys]) => ({
    depth: pattern.split('/').length,
    matches: micromatch.matcher(pattern, { dot: true }),
    keys,
  }));
  return (path) =>
    locks.includes(basename(path))
      ? []
      : patterns.find(({ depth, matches }) => matches(path.split('/').slice(-depth).join('/')))?.keys;
}

async function stateOf(
  folder: string,
  { locks, installs, markers = [] }: Ecosystem,
  { git, exec }: ActionContext,
): Promise<Pick<Stale, 'install' | 'is_borrowed' | 'present' | 'is_locked' | 'package_manager'>> {
  const isThere = (name: string): boolean => existsSync(join(folder, name));
  const install = installs.filter(isThere).map((name) => join(folder, name))[0] ?? '';
  const locked = locks.filter(isThere);
  const ignored = await exec(['git', 'check-ignore', '--stdin'], { cwd: folder, stdin: locked.join('\n') });
  return {
    install,
    is_borrowed: install !== '' && isBorrowed(install, git.top),
    present: [...locked, ...markers.filter(isThere)],
    is_locked: locked.some((name) => !ignored.stdout.split('\n').includes(name)),
    package_manager: textAt(setup.manifestIn(folder), 'packageManager'),
  };
}
