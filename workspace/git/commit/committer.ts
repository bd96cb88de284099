import { readFileSync } from 'node:fs';
import { NOTHING } from '../../../engine/actions/ownership.js';
import { toMilliseconds } from '../../../engine/data/duration.js';
import { Secrets } from '../../../engine/data/secrets.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import type { Git } from '../git-command.js';
import { editIndex, writeRefs } from '../history/locks.js';
import { type History, readHistory, shortName } from '../history/read-history.js';
import { readStaged, stageFrom } from '../history/staged-entries.js';
import { samePlace } from '../owned/own-history.js';
import type { Store } from '../store/store.js';
import type { Repository } from '../work-tree.js';
import { commitTree } from './commit-tree.js';
import type { Draft } from './draft.js';
import { failureOfHook, type HookOptions, runHooks } from './hooks.js';

export interface CommitMessage extends HookOptions {
  readonly message: string;
}

/** Why there is no commit. */
export type Refusal = { readonly refused: string };

/** Does what `git commit` does, step by step. The branch moves last, so no hook or crash can put anything else on it. */
export class Committer {
  readonly #messageFile: string;

  constructor(
    readonly store: Store,
    readonly repository: Repository,
    readonly history: History,
    private readonly options: CommitMessage,
  ) {
    this.#messageFile = store.scratchFile(`${new Secrets().hide(options.message)}\n`);
  }

  /** Gives the words of the first hook that fails. */
  runHooks(draft: Draft): Promise<string | null> {
    return runHooks(draft.git, this.repository, this.#messageFile, this.options);
  }

  /** Whether someone has committed or switched branch. What changed under the step's claim is then theirs. */
  async overtaken(): Promise<Refusal | null> {
    const now = await readHistory(this.repository);
    if (samePlace(this.history, now)) return null;
    this.store.place.ownership?.revise(this.store.place.root, NOTHING);
    const isSwitch = now.branch !== this.history.branch;
    return { refused: isSwitch ? switched(now) : 'Someone moved HEAD while the commit was being made.' };
  }

  /** Commits the draft. `beforeMoving` is called once the commit exists, while the index and the branch are as before. */
  async conclude(draft: Draft, beforeMoving: (commit: string) => unknown): Promise<string | Refusal> {
    const { repository } = this;
    const { head, branch } = this.history;
    const message = await repository.git.text(['stripspace'], readFileSync(this.#messageFile));
    if (message === '') return { refused: 'A commit hook left the message empty.' };
    const commit = await commitTree(repository.git, draft.tree, head, `${message}\n`).catch(asRefusal);
    if (typeof commit !== 'string') return commit;

    await beforeMoving(commit);
    // The index goes first. Left behind the branch, it would make the user's next commit revert this one.
    let refusal: Refusal | null = null;
    const stage = async (git: Git): Promise<void> => {
      // Whoever held the lock may have been committing.
      refusal = await this.overtaken();
      if (refusal) return;
      await stageFrom(git, draft.chosen, draft.entries, await readStaged(git));
      await git.attempt(['update-index', '-q', '--unmerged', '--refresh']);
    };
    const move = ['update-ref', '-m', `commit: ${message.split('\n')[0]}`, 'HEAD', commit, head ?? ''];
    await editIndex(repository, stage, () => refusal ?? writeRefs(repository, branch ? [branch] : [], move));
    if (refusal) return refusal;
    // A commit that the user makes during the last hook is not the step's.
    await this.store.place.ownership?.release();
    await failureOfHook(repository.git, repository.top, toMilliseconds(this.options.timeout), 'post-commit');
    return commit;
  }
}

export function switched({ branch }: History): string {
  return `Someone has switched to ${branch ? `the branch ${shortName(branch)}` : 'a detached HEAD'} since the run began.`;
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof FixbookError && error.code === 'git-failed') return { refused: error.message };
  throw error;
}
