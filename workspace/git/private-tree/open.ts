import * as fs from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { StepContext } from '../../../engine/actions/action-context.js';
import { digestOf } from '../../../engine/data/digest.js';
import { unlessItFails } from '../../../engine/errors/unless-it-fails.js';
import { dataHome } from '../../files/data-home.js';
import { entryAt } from '../../files/entry-at.js';
import { toText, under } from '../byte-path.js';
import { Git } from '../git-command.js';
import { writeOperationFiles } from '../history/operation.js';
import { type History, readHistory } from '../history/read-history.js';
import { copyIndex } from '../history/staged-entries.js';
import { locateProject } from '../locate-project.js';
import { outerRules } from '../store/ignore-rules.js';
import { indexesIn, type Snapshot, writeManifest } from '../store/snapshot.js';
import { namesIn, type Store, withStore } from '../store/store.js';
import { coverageOf, take } from '../store/take.js';
import { WorkTree } from '../work-tree.js';
import { carryIgnored, type IgnoredPolicy, storeMatching } from './ignored-files.js';
import { INSTALLS, linkDependencies, manifestsIn } from './link-dependencies.js';
import { movedTo, noteOrigin } from './origin.js';
import { removeTree } from './remove.js';
import { borrowRepository, initRepository, withoutHooks } from './repository.js';
import { noteTree } from './tree-files.js';

export interface OpenInput {
  readonly ignored?: IgnoredPolicy;
  readonly results: readonly string[];
  readonly link_dependencies: boolean;
  readonly copy_dependencies?: boolean;
}

const MOST_NEIGHBOURS = 500;

/** Makes a private tree with the files of this one as they are now. */
export function openTree(
  input: OpenInput,
  context: StepContext,
): Promise<{ path: string; source: string; too_large: string[] }> {
  return withStore(context, async (store) => {
    const source = store.tree.top;
    const git = Git.forUser(context.exec, source);
    const name = `${context.runId}-${digestOf(context.stepKey).slice(0, 6)}`;
    // Not under the git directory, where agents refuse to edit, nor in a temporary folder, which a restart empties.
    fs.mkdirSync(join(dataHome(), 'trees'), { recursive: true, mode: 0o700 });
    const home = join(fs.realpathSync(join(dataHome(), 'trees')), name);
    // Some tools go by the folder's name.
    const top = join(home, basename(source) || 'project');
    const project = relative(source, fs.realpathSync(context.root));
    const tree = { name, home, top, path: join(top, project), source };
    noteTree(context, tree);
    await removeTree(home);
    fs.mkdirSync(tree.path, { recursive: true });

    const snapshot = store.load(await take(store));
    const { history, userIndex, nested } = snapshot;
    const [index] = await Promise.all([
      checkOutFiles(store, snapshot, top),
      history && mirrorRepository(git, source, top, history, userIndex),
    ]);
    if (!history) await commitFiles(store, top);
    noteOrigin(top, source, context.runId);
    for (const folder of nested.map(toText)) await mirrorNested(context, join(source, folder), join(top, folder));

    const [tooLarge, manifests] = await Promise.all([
      input.ignored ? carryIgnored(store, snapshot, top, input.ignored) : [],
      manifestsIn(store.git.withIndex(index)),
      refreshIndex(git.in(top)),
    ]);
    const isLinked = input.link_dependencies && !input.copy_dependencies;
    if (isLinked || input.copy_dependencies) linkDependencies(source, top, project, manifests, !isLinked);
    linkNeighbours(source, home);
    const start = await withStore(movedTo(context, tree.path), async (own) => ({
      theirs: snapshot.id,
      ours: await adopt(own, store, snapshot, index),
      isLinked,
      results: input.results,
      matched: [...(await storeMatching(own, input.results))],
    }));
    noteTree(context, { ...tree, start });
    return { path: tree.path, source: join(source, project), too_large: tooLarge };
  });
}

/** Writes the very bytes of the snapshot, and gives an index that knows them to be there. */
async function checkOutFiles(store: Store, { filesIndex, permissions }: Snapshot, top: string): Promise<string> {
  const index = store.scratchPath();
  copyIndex(filesIndex, index);
  const git = store.git.in(top).withEnvironment({ GIT_WORK_TREE: top }).withIndex(index);
  await git.withConfig('checkout.workers=0').run(['checkout-index', '--all', '--force', '--index']);
  for (const [path, bits] of permissions) {
    const stats = entryAt(under(top, path));
    if (stats?.isFile()) fs.chmodSync(under(top, path), bits);
  }
  return index;
}

/** The same HEAD and index, so that what is uncommitted there is uncommitted here. */
async function mirrorRepository(git: Git, source: string, top: string, history: History, index: string): Promise<void> {
  await borrowRepository(git, source, top, history);
  const [theirs, ours] = [locateProject(source).gitDirectory as string, join(top, '.git')];
  copyIndex(index, join(ours, 'index'));
  for (const name of namesIn(theirs).filter((one) => one.startsWith('sharedindex.')))
    fs.copyFileSync(join(theirs, name), join(ours, name));
  writeOperationFiles(ours, history);
}

/** Or every `git status` there would read every file. */
async function refreshIndex(git: Git): Promise<void> {
  await withoutHooks(git).attempt(['update-index', '-q', '--unmerged', '--refresh']);
}

async function mirrorNested(context: StepContext, source: string, top: string): Promise<void> {
  const { repository } = new WorkTree(movedTo(context, source));
  if (repository?.top !== source) return;
  const index = join(repository.gitDirectory, 'index');
  await mirrorRepository(repository.git, source, top, await readHistory(repository), index);
  await refreshIndex(repository.git.in(top));
  noteOrigin(top, source, context.runId);
}

/** A folder that is no repository gets one, so that git does not look above the copy for another. */
async function commitFiles(store: Store, top: string): Promise<void> {
  const git = Git.isolated(store.place.exec, top).withConfig('user.name=fixbook', 'user.email=');
  await initRepository(git, top);
  await git.attempt(['add', '--all', '--force', '--ignore-errors']);
  await git.run(['commit', '--quiet', '--allow-empty', '--message', 'A private copy']);
  fs.writeFileSync(join(top, '.git', 'info', 'exclude'), `${[outerRules(store.tree, ''), ...INSTALLS].join('\n')}\n`);
}

/** So that a path such as `../library` leads where it does from the source. */
function linkNeighbours(source: string, home: string): void {
  const around = dirname(source);
  // A folder that may not be listed has no neighbours to offer.
  unlessItFails(() => {
    const entries = fs.readdirSync(around, { withFileTypes: true });
    const folders = entries.filter((one) => !one.isFile() && one.name[0] !== '.');
    for (const { name } of folders.length > MOST_NEIGHBOURS ? [] : folders)
      if (!entryAt(join(home, name))) fs.symlinkSync(join(around, name), join(home, name));
  });
}

/** The private tree's first snapshot is the source's. Reading every file again would cost more than the checkout did. */
async function adopt(own: Store, source: Store, snapshot: Snapshot, index: string): Promise<string> {
  const { repository } = own.tree;
  const objects = (store: Store): string => join(store.gitDirectory, 'objects');
  fs.mkdirSync(join(objects(own), 'info'), { recursive: true });
  fs.writeFileSync(join(objects(own), 'info', 'alternates'), `${relative(objects(own), objects(source))}\n`);
  // A first go at this step may have left a snapshot of older files.
  fs.rmSync(join(own.directory, 'taken'), { recursive: true, force: true });
  const folder = own.scratchPath();
  fs.mkdirSync(folder);
  const { filesIndex, userIndex } = indexesIn(folder);
  // Git reads again, at every scan, each file that was written in the second of its index's date. Nobody has worked here
  // since the checkout, so the index can be dated now.
  fs.copyFileSync(index, filesIndex);
  copyIndex(join(own.tree.top, '.git', 'index'), userIndex);
  const { id: _id, filesIndex: _files, userIndex: _user, ...manifest } = snapshot;
  const history = repository && (await readHistory(repository));
  const coverage = coverageOf(own, { ...manifest, history });
  writeManifest(folder, { ...manifest, takenAt: Date.now(), coverage, history });
  return own.publish(folder);
}
