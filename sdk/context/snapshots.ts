import type { StepContext } from '../../engine/actions/action-context.js';
import type { Claim } from '../../engine/actions/ownership.js';
import type { Meanwhile } from '../../workspace/git/owned/meanwhile.js';
import type { Applied } from '../../workspace/git/patches.js';
import type { RestoreOptions } from '../../workspace/git/restore/restore.js';
import type { Change, FileChange, Moves, Span } from '../../workspace/git/store/describe-changes.js';
import type { SnapshotFacts, StoredFile } from '../../workspace/git/store/read-snapshot.js';

const snapshots = () => import('../../workspace/git/snapshots.js');
const reading = () => import('../../workspace/git/store/read-snapshot.js');

/** The work tree as it was at moments of a run. They work outside git too. Paths in and out are from the step's root. */
export class Snapshots {
  readonly #step: StepContext;

  constructor(step: StepContext) {
    this.#step = step;
  }

  /** Records the files that are not ignored, the index, HEAD, branches and stashes. The id lasts as long as the run. */
  async take(): Promise<string> {
    return (await snapshots()).takeSnapshot(this.#step);
  }

  /** From now on, a change to what is claimed is this step's work, and any other is not. Gives a snapshot of now. */
  async claim(claim: Claim): Promise<string> {
    return (await snapshots()).claimedSnapshot(this.#step, claim);
  }

  /** Corrects the step's last claim, for all the time since it was made. */
  revise(claim: Claim): void {
    this.#step.ownership?.revise(this.#step.root, claim);
  }

  /** Records what has changed under the claim, and ends it. The end of the step does that too. */
  async release(): Promise<void> {
    await this.#step.ownership?.release();
  }

  /** The files that changed, in order of path. A rename is one deleted and one added. */
  async changes(span: Span): Promise<Change[]> {
    return (await snapshots()).listChanges(this.#step, span);
  }

  /** As `changes`, with the lines counted. */
  async diff(span: Span): Promise<(Change & FileChange)[]> {
    return (await snapshots()).countChanges(this.#step, span);
  }

  /** What changed in git. */
  async moves(span: Span): Promise<Moves> {
    return (await snapshots()).listMoves(this.#step, span);
  }

  /** What has changed since a snapshot and is no work of the run's steps, as git.meanwhile reports it. */
  async meanwhile(id: string): Promise<Meanwhile> {
    return (await import('../../workspace/git/owned/meanwhile.js')).meanwhile(this.#step, id);
  }

  /** The changes as a unified diff: of all files, or these `paths`. With `fromTop`, its paths start at `git.top`. */
  async patch(
    span: Span,
    { paths, fromTop = false }: { paths?: readonly string[]; fromTop?: boolean } = {},
  ): Promise<string> {
    return String(await (await snapshots()).patchBetween(this.#step, span, { paths, fromTop }));
  }

  /** Applies a patch to the files, wholly or not at all. It uses the step's `remember`. */
  async apply(patch: string): Promise<Applied> {
    return (await import('../../workspace/git/patches.js')).applyPatch(patch, this.#step);
  }

  /** Takes back what the run did since a snapshot, even after Ctrl-C. It saves what it replaces, and tells the user. */
  async restore(
    id: string,
    options?: RestoreOptions,
  ): Promise<{ files: string[]; saved: string | null; left: string[] }> {
    const { recover, files, saved, left } = await (await snapshots()).restoreSnapshot(this.#step, id, options);
    if (recover) this.#step.notify(recover);
    return { files, saved, left };
  }

  /** Does that saving and telling for files that no snapshot holds, and that the step is about to replace. */
  async saveAside(paths: readonly string[]): Promise<void> {
    if (paths.length > 0) this.#step.notify((await snapshots()).saveAside(this.#step, paths));
  }

  /** When a snapshot was taken, and at which commit. */
  async about(id: string): Promise<SnapshotFacts> {
    return (await reading()).factsOf(this.#step, id);
  }

  /** A hash that two snapshots share exactly when their files have the same paths, content and modes. */
  async identify(id: string): Promise<string> {
    return (await reading()).treeOf(this.#step, id);
  }

  /** The files and links that a snapshot holds. */
  async files(id: string): Promise<StoredFile[]> {
    return (await reading()).filesAt(this.#step, id);
  }

  /** The paths that were in git's index at a snapshot. */
  async tracked(id: string): Promise<string[]> {
    return (await reading()).trackedAt(this.#step, id);
  }

  /** What is here now and is ignored by a snapshot's rules. A folder ends in a slash, and is not looked into. */
  async ignored(id: string): Promise<string[]> {
    return (await reading()).ignoredUnder(this.#step, id);
  }

  /** A file's bytes, or a link's target, at a snapshot. Null if the snapshot does not hold it. */
  async read(id: string, path: string): Promise<Buffer | null> {
    return (await reading()).fileAt(this.#step, id, path);
  }

  /** The bytes of any number of files that `files` or `changes` gave, by their hashes. */
  async contents(files: readonly StoredFile[]): Promise<Map<string, Buffer>> {
    return files.length > 0 ? (await reading()).contentsOf(this.#step, files) : new Map();
  }
}
