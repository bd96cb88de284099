import { readFileSync } from 'node:fs';
import type { ActionContext } from '../../../engine/actions/action-context.js';
import { NOTHING } from '../../../engine/actions/ownership.js';
import { isMap } from '../../../engine/data/json.js';
import { Secrets } from '../../../engine/data/secrets.js';
import type { CommitInput, CommitResult } from '../../../plugins/git/commit.js';
import type { BytePath } from '../byte-path.js';
import { endOfOutput } from '../git-command.js';
import { awaitLocks, clearOwnLocks, editIndex } from '../history/locks.js';
import { type History, operationIn, readHistory, shortName } from '../history/read-history.js';
import { readCommitted, readStaged, stageFrom } from '../history/staged-entries.js';
import { ownHistory, samePlace } from '../owned/own-history.js';
import { claimedSnapshot } from '../snapshots.js';
import { type Difference, side } from '../store/compare.js';
import { sameEntry, statFiles, storeFiles } from '../store/entries.js';
import { type Store, withStore } from '../store/store.js';
import { type Repository, WorkTree } from '../work-tree.js';
import { baselineOf, chooseFiles } from './choose-files.js';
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
  const since = baselineOf(store, input.since);
  const git = since && (await ownHistory(store, since));
  if (git && git.ownBranch !== history.branch) return outcome('refused', switched(history));
  const committed = await readCommitted(repository.git, history.head);
  const choice = await chooseFiles(store, repository, input, committed);
  const paths = [...choice.present, ...choice.removed].sort();
  if (choice.shared.length > 0) {
    const detail = sharedDetail(shown(choice.shared));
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
  const present = await claimedSnapshot(context, { paths: files });
  const edited = shown(await editedSince(store, choice.changes));
  if (edited.length > 0 && !progressOf(context).beforeHooks) {
    context.ownership?.revise(context.root, NOTHING);
    return outcome('shared', sharedDetail(edited), { files, shared_files: edited });
  }
  // Remembered, so that what a hook rewrote just before a crash does not pass for measured.
  const beforeHooks = progressOf(context).beforeHooks ?? present;
  context.remember({ beforeHooks });
  const refusal = await runHooks(draft.git, repository, messageFile, input);
  const overtaken = (now: History): CommitResult => {
    context.ownership?.revise(context.root, NOTHING);
    return outcome(
      'refused',
      now.branch === history.branch ? 'Someone moved HEAD while the commit was being made.' : switched(now),
      { files },
    );
  };
  // Hooks take long enough for someone to commit or switch branch.
  const afterHooks = await readHistory(repository);
  if (!samePlace(history, afterHooks)) return overtaken(afterHooks);
  const rewritten = shown(await rewrittenSince(store, beforeHooks, draft));
  context.ownership?.revise(context.root, { paths: rewritten });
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
  await context.ownership?.claim(context.root, { paths: [], git: true });
  // The index goes first. Left behind the branch, it would make the user's next commit revert this one.
  let last = history;
  await editIndex(repository, async (git) => {
    // Whoever held the lock may have been committing.
    last = await readHistory(repository);
    if (!samePlace(history, last)) return;
    await stageFrom(git, paths, draft.entries, await readStaged(git));
    await git.attempt(['update-index', '-q', '--unmerged', '--refresh']);
  });
  if (!samePlace(history, last)) return overtaken(last);
  await concludeCommit(repository, history, { commit, message }, input.timeout);
  return result;
}

function switched({ branch }: History): string {
  return `Someone has switched to ${branch ? `the branch ${shortName(branch)}` : 'a detached HEAD'} since the run began.`;
}

const sharedDetail = (paths: readonly string[]): string => `Uncommitted work was already in ${listed(paths)}.`;

/** The files that are no longer what was chosen, so that the draft may hold more than that. */
async function editedSince(store: Store, changes: readonly Difference[]): Promise<BytePath[]> {
  const present = await storeFiles(
    store,
    statFiles(
      store,
      changes.map(({ path }) => path),
    ),
    side(changes, 'after'),
  );
  return changes.filter(({ path, after }) => !sameEntry(present.get(path), after)).map(({ path }) => path);
}

/** How far this step came before it was killed. */
function progressOf({ remembered }: ActionContext): { beforeHooks?: string; result?: CommitResult } {
  return isMap(remembered) ? remembered : {};
}

function listed(paths: readonly string[], most = 10): string {
  return paths.slice(0, most).join(', ') + (paths.length > most ? ` and ${paths.length - most} more` : '');
}
