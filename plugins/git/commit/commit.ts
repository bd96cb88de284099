import { readFileSync } from 'node:fs';
import type { ActionContext } from '../../../engine/actions/action-context.js';
import { isMap } from '../../../engine/data/json.js';
import { Secrets } from '../../../engine/data/secrets.js';
import type { CommitInput, CommitResult } from '../actions/commit.js';
import type { BytePath } from '../byte-path.js';
import { endOfOutput } from '../git-command.js';
import { awaitLocks, clearOwnLocks, editIndex } from '../history/locks.js';
import { operationIn, readHistory } from '../history/read-history.js';
import { readCommitted, readStaged, stageFrom } from '../history/staged-entries.js';
import { type Store, withStore } from '../store/store.js';
import { take } from '../store/take.js';
import { type Repository, WorkTree } from '../work-tree.js';
import { chooseFiles } from './choose-files.js';
import { concludeCommit, createCommit, draftCommit, hasLanded, rewrittenSince } from './draft.js';
import { runHooks } from './hooks.js';
import { hasIdentity } from './identity.js';

function outcome(status: CommitResult['status'], detail: string, more: Partial<CommitResult> = {}): CommitResult {
  return { status, commit: null, files: [], shared_files: [], detail, ...more };
}

/**
 * Does what `git commit` does, step by step. The tree is fixed before any hook runs and the branch moves last, so
 * neither a hook nor a crash can put anything else on it.
 */
export async function commit(input: CommitInput, context: ActionContext): Promise<CommitResult> {
  const { repository, top } = new WorkTree(context);
  if (!repository) return outcome('not_a_repository', `${top} is not in a git repository.`);
  clearOwnLocks(repository);
  const { result } = progressOf(context);
  if (result?.commit && (await hasLanded(repository, result.commit))) return result;
  await awaitLocks(repository);
  const operation = await operationIn(repository);
  if (operation)
    return outcome('operation_in_progress', `A ${operation} is in progress. Finish or abort it, then commit.`);
  return withStore(context, (store) => commitChanges(store, repository, input, context));
}

async function commitChanges(
  store: Store,
  repository: Repository,
  input: CommitInput,
  context: ActionContext,
): Promise<CommitResult> {
  const shown = (paths: readonly BytePath[]): string[] => paths.map((path) => store.tree.shown(path));
  const history = await readHistory(repository);
  const committed = await readCommitted(repository.git, history.head);
  const choice = await chooseFiles(store, repository, input, committed);
  const paths = [...choice.present, ...choice.removed].sort();
  if (choice.shared.length > 0) {
    const detail = `Uncommitted work was already in ${listed(shown(choice.shared))}.`;
    return outcome('shared', detail, { files: shown(paths), shared_files: shown(choice.shared) });
  }
  const leftOut = [
    choice.nested.length > 0 &&
      `Changes inside a submodule or nested repository are not committed: ${listed(shown(choice.nested))}.`,
    choice.ignored.length > 0 && `Ignored files are not committed: ${listed(shown(choice.ignored))}.`,
  ]
    .filter(Boolean)
    .join(' ');

  const draft = await draftCommit(store, repository, history, committed, choice);
  const files = shown(draft.files);
  if (files.length === 0) return outcome('nothing', leftOut || 'There is nothing to commit.');
  if (!(await hasIdentity(repository))) {
    return outcome('no_identity', 'Git does not know who you are. Set user.name and user.email with `git config`.', {
      files,
    });
  }

  const messageFile = store.scratchFile(`${new Secrets().hide(input.message)}\n`);
  // Remembered, so that what a hook rewrote just before a crash does not pass for measured.
  const beforeHooks = progressOf(context).beforeHooks ?? (await take(store));
  context.remember({ beforeHooks });
  const refusal = await runHooks(draft.git, repository, messageFile, input);
  const rewritten = shown(await rewrittenSince(store, beforeHooks, draft));
  // Some hooks fail in order to say that they have reformatted something.
  if (rewritten.length > 0)
    return outcome('rewritten', `A commit hook rewrote ${listed(rewritten)}.`, { files: rewritten });
  if (refusal) return outcome('refused', refusal, { files });

  const message = await repository.git.text(['stripspace'], readFileSync(messageFile));
  if (message === '') return outcome('refused', 'A commit hook left the message empty.', { files });
  const created = await createCommit(repository, draft, history, message);
  if (!created.ok) return outcome('refused', endOfOutput(created), { files });

  const commit = created.stdout.trim();
  const result = outcome('committed', leftOut, { commit, files });
  context.remember({ beforeHooks, result });
  // The index goes first. Left behind the branch, it would make the user's next commit revert this one.
  await editIndex(repository, async (git) => {
    await stageFrom(git, paths, draft.entries, await readStaged(git));
    await git.attempt(['update-index', '-q', '--unmerged', '--refresh']);
  });
  await concludeCommit(repository, history, { commit, message }, input.timeout);
  return result;
}

/** How far this step came before it was killed. */
function progressOf({ remembered }: ActionContext): { beforeHooks?: string; result?: CommitResult } {
  return isMap(remembered) ? remembered : {};
}

function listed(paths: readonly string[], most = 10): string {
  return paths.slice(0, most).join(', ') + (paths.length > most ? ` and ${paths.length - most} more` : '');
}
