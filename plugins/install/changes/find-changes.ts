// The direct dependencies that differ between two snapshots.
import { dirname, extname, resolve } from 'node:path';
import {
  type ActionContext,
  documents,
  groupBy,
  type Shape,
  type Snapshots,
  type StoredFile,
} from '../../../sdk/index.js';
import { INSTALLED, parsed } from '../declared.js';
import { changelogIn } from './changelog-file.js';
import type { Declaration, Declaring, Locate } from './ecosystem.js';
import { go } from './go.js';
import { javascript } from './javascript.js';
import { python } from './python.js';
import { rust } from './rust.js';
import type { ChangedDependency, changesInput } from './schemas.js';
import { compare, isAtOdds, isMajorStep, lowestOf } from './versions.js';

const ECOSYSTEMS = { javascript, python, go, rust };
const NAMES = Object.keys(ECOSYSTEMS) as (keyof typeof ECOSYSTEMS)[];

/** At least one side is there. */
interface Pair {
  readonly before?: Declaration;
  readonly after?: Declaration;
}

export async function findChanges(
  { since, until, declared_only }: Shape<typeof changesInput>,
  { root, snapshots }: ActionContext,
): Promise<ChangedDependency[]> {
  const changes = await snapshots.changes({ since, until });
  const found: ChangedDependency[] = [];
  for (const ecosystem of NAMES) {
    const { files, declarations, locator } = ECOSYSTEMS[ecosystem];
    const isDeclaring = ({ path }: { path: string }): boolean => files.test(path) && !INSTALLED.test(path);
    const changed = changes.filter(isDeclaring);
    if (changed.length === 0) continue;
    const earlier = (await snapshots.files(since)).filter(isDeclaring);
    const later = [
      ...earlier.filter(({ path }) => !changed.some((change) => change.path === path)),
      ...changed.flatMap(({ after }) => after ?? []),
    ];
    const [before, after] = [await textsOf(earlier, snapshots), await textsOf(later, snapshots)];
    const pairs = pairUp(declarations(before), declarations(after)).filter((pair) => {
      const { manifest } = (pair.after ?? pair.before) as Declaration;
      return ![before, after].some((texts) => isBroken(manifest, texts.get(manifest)));
    });
    const locate: Locate = declared_only ? () => undefined : locator();
    found.push(...pairs.map((pair) => ({ ecosystem, ...describe(pair, locate, root) })));
  }
  return merged(found).sort((one, other) => one.name.localeCompare(other.name, 'en'));
}

async function textsOf(files: readonly StoredFile[], snapshots: Snapshots): Promise<Declaring> {
  const contents = await snapshots.contents(files);
  return new Map(files.map(({ path, hash }) => [path, documents.decodeText(contents.get(hash) ?? Buffer.alloc(0))]));
}

/** What such a manifest declares is not known, and is not taken to be nothing. */
const isBroken = (path: string, text = ''): boolean =>
  /\.(json|toml)$/.test(path) && parsed(text, extname(path)) === undefined;

/** A lock file that lags behind its manifest says nothing of the version. */
const lockedOf = ({ locked, range }: Declaration): string => (isAtOdds(locked, range) ? '' : locked);
const versionOf = (one: Declaration | undefined): string => (one ? lockedOf(one) || lowestOf(one.range) : '');

function pairUp(earlier: readonly Declaration[], later: readonly Declaration[]): Pair[] {
  const identityOf = ({ identity, name }: Declaration): string => identity ?? name;
  const [was, is] = [groupBy(earlier, identityOf), groupBy(later, identityOf)];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((identity): Pair[] => {
    const [old = [], fresh = []] = [was.get(identity), is.get(identity)];
    const isSame = (one: Declaration, other: Declaration): boolean =>
      one.declared === other.declared && (one.locked === other.locked || one.locked === '' || other.locked === '');
    const unmatched = (these: Declaration[], those: Declaration[]): Declaration[] =>
      these.filter((one) => !those.some((other) => other.manifest === one.manifest && isSame(one, other)));
    const gone = unmatched(old, fresh);
    const take = (fits: (one: Declaration) => boolean): Declaration | undefined => {
      const at = gone.findIndex(fits);
      return at === -1 ? undefined : gone.splice(at, 1)[0];
    };
    const inPlace = unmatched(fresh, old).map((after) => ({
      after,
      before: take((one) => one.manifest === after.manifest),
    }));
    // What left one manifest and came to another has moved, as when a folder is renamed.
    const pairs = inPlace.map(({ before, after }) => ({ before: before ?? take(() => true), after }));
    return [
      ...pairs.filter(({ before, after }) => !before || !isSame(before, after)),
      ...gone.map((before) => ({ before })),
    ];
  });
}

function describe({ before, after }: Pair, locate: Locate, root: string): Omit<ChangedDependency, 'ecosystem'> {
  const { name, manifest } = (after ?? before) as Declaration;
  const installed = after && locate(name, dirname(resolve(root, manifest)), versionOf(after));
  const isAllowed = after && installed && lockedOf(after) === '' && !isAtOdds(installed.version, after.range);
  const [from, to] = [versionOf(before), isAllowed ? installed.version : versionOf(after)];
  return {
    name,
    was: before?.name ?? name,
    manifests: [manifest],
    change: changeOf({ before, after }, compare(from, to)),
    from,
    to,
    is_major: isMajorStep(from, to),
    declared_from: before?.declared ?? '',
    declared_to: after?.declared ?? '',
    installed: installed?.version ?? '',
    changelog: installed ? changelogIn(installed) : '',
    unmet_peers: installed?.unmetPeers?.() ?? [],
  };
}

function changeOf({ before, after }: Pair, order: number | null): ChangedDependency['change'] {
  if (!before) return 'added';
  if (!after) return 'removed';
  // An upper bound, as in `<2`, lowers a version without naming the new one.
  if (order === null) return isAtOdds(versionOf(before), after.range) ? 'downgraded' : 'redeclared';
  if (order === 0) return 'redeclared';
  return order < 0 ? 'upgraded' : 'downgraded';
}

/** One change that several manifests share is reported once. */
function merged(changes: readonly ChangedDependency[]): ChangedDependency[] {
  const alike = groupBy(changes, ({ ecosystem, name, change, from, to }) =>
    [ecosystem, name, change, from, to].join(' '),
  );
  return [...alike.values()].map((group) => ({
    ...(group[0] as ChangedDependency),
    manifests: [...new Set(group.flatMap(({ manifests }) => manifests))].sort(),
    unmet_peers: [
      ...new Map(group.flatMap((one) => one.unmet_peers).map((one) => [JSON.stringify(one), one])).values(),
    ],
  }));
}
