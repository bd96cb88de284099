import { existsSync, linkSync, mkdirSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf } from '../../../engine/data/digest.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { entryAt } from '../../files/entry-at.js';
import { type BytePath, foldersOf, isRecord, toText, under } from '../byte-path.js';
import { Git } from '../git-command.js';
import { readHistory } from '../history/read-history.js';
import { copyIndex } from '../history/staged-entries.js';
import {
  changedAmong,
  EXECUTABLE,
  entriesOf,
  indexRecords,
  modeOf,
  removalRecord,
  statFiles,
  storeFiles,
  usualFor,
} from './entries.js';
import { excludeFlag, freezeRules, globalIgnoreFile, ignoredAmong, isIgnoreFile, outerRules } from './ignore-rules.js';
import { type Scan, scan } from './scan.js';
import { indexesIn, type Manifest, type Snapshot, writeManifest } from './snapshot.js';
import type { Store } from './store.js';

/** Git compares times by the second, so it could miss another change to a file that is younger than this. */
const SETTLING_MS = 2000;
/** From this many files on, one pack is much quicker to write than an object each. */
const PACK_FROM = 200;

/** Takes a snapshot. It starts from the latest one, and reads only the files that changed since. */
export async function take(store: Store): Promise<string> {
  const { tree } = store;
  const takenAt = Date.now();
  const [previous, first] = [store.ids().at(-1), store.firstOfRun()].map((id) => (id ? store.load(id) : undefined));
  const folder = store.scratchPath();
  mkdirSync(folder);
  const { filesIndex, userIndex } = indexesIn(folder);
  if (previous) shareIndex(previous.filesIndex, filesIndex);
  const git = store.git.withIndex(filesIndex);

  const [history, globalIgnore] = await Promise.all([
    tree.repository && readHistory(tree.repository),
    first?.globalIgnore ?? globalIgnoreFile(tree),
  ]);
  const outer = outerRules(tree, globalIgnore);
  if (previous && previous.history?.indexStamp === history?.indexStamp) shareIndex(previous.userIndex, userIndex);
  else if (tree.repository) copyIndex(join(tree.repository.gitDirectory, 'index'), userIndex);

  // The last flag finds the .gitignore files that ignore themselves.
  const live = [excludeFlag(store, outer), '--exclude-per-directory=.gitignore', '--exclude=!.gitignore'];
  const found = await scan(store, filesIndex, live);
  const existing = (paths: BytePath[], suffix = ''): BytePath[] =>
    [...new Set(paths)].filter((path) => entryAt(under(tree.top, path + suffix)));
  const ignoreFiles = existing([...(previous?.ignoreFiles ?? []), ...found.unknown.filter(isIgnoreFile)]);
  const nested = existing([...(previous?.nested ?? []), ...found.nested], '/.git');
  // What was ignored when the run began stays out, whatever an agent has done to .gitignore since.
  const rules = [...new Set([freezeRules(tree.top, outer, ignoreFiles, nested), ...(first?.rules ?? [])])];

  const coverage = coverageOf(store, { rules, nested, history });
  const [ignored, { forced, dropped }] = await Promise.all([
    ignoredAmong(store, found.unknown, rules),
    previous?.coverage === coverage
      ? { forced: previous.absent, dropped: new Set<BytePath>() }
      : ignoredButCovered(store, git, { rules, nested }, first),
  ]);
  const paths = new Set([...found.touched.keys(), ...found.unknown.filter((path) => !ignored.has(path)), ...forced]);
  for (const path of dropped) paths.delete(path);
  const files = statFiles(store, paths);
  const deleted = [...found.touched.keys()].filter((path) => !files.has(path) && !dropped.has(path));
  const gone = [...deleted, ...dropped];
  await updateIndex(store, git, { files, gone, touched: found.touched }, takenAt);
  const deletedIgnored = await ignoredAmong(store, deleted, rules);

  writeManifest(folder, {
    takenAt,
    rules,
    globalIgnore,
    ignoreFiles: [...new Set([...ignoreFiles, ...forced.filter(isIgnoreFile)])],
    nested,
    absent: [...new Set([...forced.filter((path) => !files.has(path)), ...deletedIgnored])],
    coverage,
    ...permissionsOf(store, files, gone, previous),
    history,
  });
  return store.publish(folder);
}

export function coverageOf(
  store: Store,
  { rules, nested, history }: Pick<Manifest, 'rules' | 'nested' | 'history'>,
): string {
  return digestOf(JSON.stringify([rules, nested, history?.indexStamp, store.place.runId]));
}

/** Git replaces an index and never writes into it, so two snapshots can hold the same file. */
function shareIndex(source: string, copy: string): void {
  try {
    if (existsSync(source)) linkSync(source, copy);
  } catch {
    copyIndex(source, copy);
  }
}

/** Ignored files count if git tracks them or the run began with them. Others that the index holds are dropped. */
async function ignoredButCovered(
  store: Store,
  git: Git,
  { rules, nested }: Pick<Manifest, 'rules' | 'nested'>,
  first: Snapshot | undefined,
): Promise<{ forced: BytePath[]; dropped: Set<BytePath> }> {
  const { top, repository } = store.tree;
  const user = Git.forUser(store.place.exec, top);
  const listings = [...(repository ? [''] : []), ...nested.map((folder) => `${folder}/`)].map(async (folder) =>
    (await user.in(join(top, toText(folder))).list(['ls-files', '-z'])).map((path) => folder + path),
  );
  const tracked = (await Promise.all(listings)).flat().filter((path) => !isRecord(path) && !nested.includes(path));
  const [indexed, neverCovered, original] = await Promise.all([
    git.list(['ls-files', '-z']),
    ignoredAmong(store, tracked, first?.rules ?? []),
    first ? entriesOf(store, first) : new Map(),
  ]);
  const covered = new Set([
    ...tracked.filter((path) => !neverCovered.has(path)),
    ...original.keys(),
    ...(first?.absent ?? []),
  ]);
  const ignored = [...(await ignoredAmong(store, [...new Set([...covered, ...indexed])], rules))];
  return {
    forced: ignored.filter((path) => covered.has(path)),
    dropped: new Set(ignored.filter((path) => !covered.has(path))),
  };
}

async function updateIndex(
  store: Store,
  git: Git,
  { files, gone, touched }: { files: Map<BytePath, Stats>; gone: BytePath[]; touched: Scan['touched'] },
  now: number,
): Promise<void> {
  // These go in without stat data, so that the next scan looks at them whatever their times say.
  const young = new Map([...files].filter(([, stats]) => stats.ctimeMs > now - SETTLING_MS));
  const settled = [...files.keys()].filter((path) => !young.has(path));
  const changed = [...(await storeFiles(store, young, touched))].filter(
    ([path, { mode, blob }]) => touched.get(path)?.mode !== mode || touched.get(path)?.blob !== blob,
  );
  const records = [...gone.map(removalRecord), ...indexRecords(changed)];
  const bulk = settled.length >= PACK_FROM ? git.withConfig('core.bigFileThreshold=1') : git;
  const results = [await git.feed(['update-index', '-z', '--index-info'], records)];
  try {
    results.push(await bulk.feed(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], settled));
  } catch (error) {
    // Git gives up on a file that someone begins to write while it reads. That one is young now.
    const old = new Map([...files].filter(([path]) => !young.has(path)));
    const again = statFiles(store, settled);
    if (changedAmong(old, again).length === 0) throw error;
    await updateIndex(store, git, { files: again, gone: settled.filter((path) => !again.has(path)), touched }, now);
  }
  const refused = /^Ignoring path (.*)$/m.exec(results.map((result) => result?.stderr).join('\n'))?.[1];
  if (refused !== undefined) {
    throw new FixbookError('cannot-snapshot', `Git cannot store a file named ${JSON.stringify(refused)}.`, {
      hint: 'Rename it, or add it to .gitignore.',
    });
  }
}

function permissionsOf(
  store: Store,
  files: Map<BytePath, Stats>,
  gone: BytePath[],
  previous: Snapshot | undefined,
): Pick<Manifest, 'usualPermissions' | 'permissions'> {
  const usualPermissions = previous?.usualPermissions ?? statSync(store.scratchFile('')).mode & 0o666;
  const permissions = new Map(previous?.permissions);
  const note = (path: BytePath, { mode, permissions: bits }: ReturnType<typeof modeOf>): void => {
    if (bits === usualFor(mode, usualPermissions)) permissions.delete(path);
    else permissions.set(path, bits);
  };
  for (const path of gone) permissions.delete(path);
  for (const [path, stats] of files) note(path, modeOf(stats));
  for (const folder of new Set([...files.keys()].flatMap(foldersOf))) {
    const stats = entryAt(under(store.tree.top, folder));
    if (stats) note(`${folder}/`, { mode: EXECUTABLE, permissions: stats.mode & 0o7777 });
  }
  return { usualPermissions, permissions };
}
