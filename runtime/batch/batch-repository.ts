import { rmSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Pause } from '../../engine/actions/pause.js';
import { slug } from '../../engine/expressions/text-functions.js';
import { toText } from '../../workspace/git/byte-path.js';
import { endOfOutput, type Git } from '../../workspace/git/git-command.js';
import { commonDirectoryOf, locateProject } from '../../workspace/git/locate-project.js';
import { checkOutPrivately, withoutHooks } from '../../workspace/git/private-tree/repository.js';
import { namesIn } from '../../workspace/git/store/store.js';
import type { RepositoryRecord } from './batch-files.js';
import { removeWorktree } from './clear-worktrees.js';
import type { Item, WorkspacePolicy } from './schemas.js';
import type { CarriedFiles } from './workspace/carried-files.js';
import type { Workspace } from './workspace/commit-result.js';
import { borrowFrom, prepare } from './workspace/furnish.js';

/** One repository's part in a batch: its branches and work trees. */
export class BatchRepository {
  readonly resultBranch: string;
  /** Results land one at a time. */
  readonly landing = pLimit(1);
  /** Git's commands that list the work trees fail on one that is half made. */
  readonly #inTurn = pLimit(1);
  readonly #prefix: string;

  constructor(
    readonly key: string,
    readonly record: RepositoryRecord,
    readonly git: Git,
    readonly carried: CarriedFiles,
    private readonly policy: WorkspacePolicy,
    batch: string,
  ) {
    // Projects of one repository each have a result branch.
    const suffix = record.repo !== null && record.folder !== '.' ? `-${slug(record.folder) || key}` : '';
    this.#prefix = `fixbook/${batch}`;
    this.resultBranch = `${this.#prefix}/result${suffix}`;
  }

  /** Only this batch writes these branches, so a lock on one was left by a kill. */
  clearLocks(): void {
    const { gitDirectory } = locateProject(this.record.top);
    const folder = gitDirectory && join(commonDirectoryOf(gitDirectory), 'refs', 'heads', this.#prefix);
    for (const name of folder ? namesIn(folder) : [])
      if (name.endsWith('.lock')) rmSync(join(folder as string, name), { force: true });
  }

  branchOf({ number, label }: Item, round: number): string {
    return `${this.#prefix}/${[number, slug(label, 40), round > 1 && `again-${round}`].filter(Boolean).join('-')}`;
  }

  /** What has landed, newest first. */
  async landedCommits(): Promise<string[]> {
    const range = ['--ignore-missing', `refs/heads/${this.resultBranch}`, `^${this.record.base}`, '--'];
    return (await this.git.text(['rev-list', '--first-parent', ...range])).split('\n').filter(Boolean);
  }

  async tip(): Promise<string> {
    return (await this.#inTurn(() => this.landedCommits()))[0] ?? this.record.base;
  }

  /** The paths that differ between the batch's start and a commit. */
  async changedBy(commit: string): Promise<Set<string>> {
    if (commit === this.record.base || this.record.carried.length === 0) return new Set();
    const paths = await this.git.list(['diff-tree', '-r', '-z', '--name-only', this.record.base, commit]);
    return new Set(paths.map(toText));
  }

  async setBranch(branch: string, commit: string): Promise<void> {
    // An item's own branch is checked out in its work tree, and is as a rule there already.
    if ((await this.git.optional(['rev-parse', '--quiet', '--verify', `refs/heads/${branch}`])) === commit) return;
    const result = await this.#inTurn(() =>
      withoutHooks(this.git).attempt(['branch', '--force', '--no-track', branch, commit]),
    );
    if (result.ok) return;
    const message = `${branch} cannot be moved: ${endOfOutput(result)}\nIf you have it checked out, switch to another branch.`;
    throw new Pause('branch-in-use', message, { details: { branch } });
  }

  /** One that is missing, or that the user has checked out, is left. */
  async deleteBranches(branches: readonly string[]): Promise<void> {
    await this.#inTurn(() => withoutHooks(this.git).attempt(['branch', '--quiet', '-D', ...branches]));
  }

  workspaceAt(top: string, base: string): Workspace {
    const { carried, policy } = this;
    return { git: this.git.in(top), top, folder: this.record.folder, base, carried, policy };
  }

  /** A checkout of tracked files only, in place of whatever a killed run left at `top`. */
  async addWorktree(top: string, commit: string, branch?: string): Promise<void> {
    const sharing = { branch, inTurn: this.#inTurn, clear: () => this.removeWorktree(top) };
    await checkOutPrivately(this.git, this.record.top, top, commit, sharing);
  }

  async furnish(top: string, commit: string): Promise<void> {
    const { top: source, folder } = this.record;
    this.carried.copyInto(top, await this.changedBy(commit));
    await borrowFrom(source, this.git, top, folder, this.policy);
    await prepare(this.git, join(top, folder), this.policy);
  }

  removeWorktree(top: string): Promise<void> {
    return removeWorktree(this.git, top, this.#inTurn);
  }
}
