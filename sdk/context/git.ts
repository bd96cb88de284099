import type { StepContext } from '../../engine/actions/action-context.js';
import type { ExecOptions, ExecResult } from '../../engine/actions/exec.js';
import { durationSchema } from '../../engine/data/duration.js';
import type { CommitOptions, CommitResult, FilesCommit } from '../../workspace/git/commit/commit.js';
import { Git as Command, gitFailure } from '../../workspace/git/git-command.js';
import type { BranchResult } from '../../workspace/git/history/check-out-branch.js';
import type { BaseChoice } from '../../workspace/git/history/find-base.js';
import type { GitStatus } from '../../workspace/git/history/read-status.js';
import { commonDirectoryOf, locateProject } from '../../workspace/git/locate-project.js';
import type { Kept } from '../../workspace/git/private-tree/keep.js';
import type { Landed } from '../../workspace/git/private-tree/land.js';
import type { Merge } from '../../workspace/git/private-tree/merge.js';
import type { OpenInput } from '../../workspace/git/private-tree/open.js';
import { originAt } from '../../workspace/git/private-tree/origin.js';
import type { PushResult } from '../../workspace/git/remote/push.js';
import type { RebaseResult } from '../../workspace/git/remote/rebase.js';
import type { Base } from '../../workspace/git/store/base-snapshot.js';

/** The inputs by which a playbook says how the hooks of a commit are run. */
export const commitHookFields = {
  no_verify: { type: 'boolean', default: false, description: 'Skips the pre-commit and commit-msg hooks.' },
  timeout: { ...durationSchema, default: '30m', description: 'How long each hook may take.' },
} as const;

const committing = () => import('../../workspace/git/commit/commit.js');

/**
 * The repository around the step's root. A method that is named for a git action takes and gives that action's fields.
 * Those that write keep their progress with the step's `remember`, so that they happen once, so a step calls just one.
 */
export class Git {
  readonly #step: StepContext;

  constructor(step: StepContext) {
    this.#step = step;
  }

  /** The real path of the top of the work tree, or of the root outside a repository. */
  get top(): string {
    return locateProject(this.#step.root).top;
  }

  /** The work tree's `own` git directory, and the `common` one that linked work trees share. Null outside a repository. */
  get directories(): { own: string; common: string } | null {
    const { gitDirectory: own } = locateProject(this.#step.root);
    return own === null ? null : { own, common: commonDirectoryOf(own) };
  }

  /** In a private work tree, the folder of the user's that the root stands for. Anywhere else, the root. */
  get origin(): string {
    return originAt(this.#step.root)?.folder ?? this.#step.root;
  }

  /** Runs git as the user has configured it, with no prompts. A failing exit is a result. It waits for others' locks. */
  run(args: readonly string[], { env = {}, ...options }: ExecOptions = {}): Promise<ExecResult> {
    return Command.forUser(this.#step.exec, this.#step.root).withEnvironment(env).attempt(args, options);
  }

  /** All that a command prints, less the blanks at its end. A failing exit is an error. */
  async output(args: readonly string[], options?: ExecOptions): Promise<string> {
    const result = await this.run(args, { maxOutput: Number.POSITIVE_INFINITY, ...options });
    if (result.ok) return result.stdout.trimEnd();
    throw gitFailure(args, result);
  }

  async status(): Promise<GitStatus> {
    return (await import('../../workspace/git/history/read-status.js')).readStatus(this.#step);
  }

  async base(choice: BaseChoice): Promise<Base> {
    return (await import('../../workspace/git/store/base-snapshot.js')).baseOf(this.#step, choice);
  }

  async branch(name: string, create: boolean): Promise<BranchResult> {
    return (await import('../../workspace/git/history/check-out-branch.js')).checkOutBranch(this.#step, name, create);
  }

  async commit(options: CommitOptions): Promise<CommitResult> {
    return (await committing()).commit(options, this.#step);
  }

  /** Commits just these files, as the hooks leave them, whoever wrote them. It leaves `remember` to its caller. */
  async commitFiles(options: FilesCommit): Promise<CommitResult> {
    return (await committing()).commitFiles(options, this.#step);
  }

  async push(timeoutMs: number): Promise<PushResult> {
    return (await import('../../workspace/git/remote/push.js')).push(this.#step, timeoutMs);
  }

  async rebase(timeoutMs: number): Promise<RebaseResult> {
    return (await import('../../workspace/git/remote/rebase.js')).rebase(this.#step, timeoutMs);
  }

  /** Makes a private work tree, as git.worktree does. The methods below take its `path`. */
  async openTree(options: OpenInput): Promise<{ path: string; source: string; too_large: string[] }> {
    return (await import('../../workspace/git/private-tree/open.js')).openTree(options, this.#step);
  }

  /** As git.worktree_rewind. */
  async rewindTree(path: string, commit: string): Promise<string> {
    return (await import('../../workspace/git/private-tree/rewind.js')).rewindTree(this.#step, path, commit);
  }

  /** As git.worktree_merge. Null when the work there changed no file, and made no commit or branch. */
  async mergeTree(path: string, dropped: readonly string[] = []): Promise<Merge | null> {
    return (await import('../../workspace/git/private-tree/merge.js')).mergeTree(this.#step, path, dropped);
  }

  async previewTree(path: string, alone = false): Promise<void> {
    await (await import('../../workspace/git/private-tree/preview.js')).previewTree(this.#step, path, alone);
  }

  async landTree(path: string, exact = true): Promise<Landed> {
    return (await import('../../workspace/git/private-tree/land.js')).landTree(this.#step, path, exact);
  }

  async keepTree(path: string, branch: string, message: string): Promise<Kept> {
    return (await import('../../workspace/git/private-tree/keep.js')).keepTree(this.#step, path, branch, message);
  }

  /** Without a path, all that the run has made of this work tree. */
  async discardTree(path?: string): Promise<void> {
    const { discardTrees } = await import('../../workspace/git/private-tree/discard.js');
    const { top } = this;
    await discardTrees(this.#step, (tree) => (path === undefined ? tree.source === top : tree.path === path));
  }
}
