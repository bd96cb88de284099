import type { StepContext } from '../../../engine/actions/action-context.js';
import { NOTHING } from '../../../engine/actions/ownership.js';
import { nameSome } from '../../../engine/data/cut-text.js';
import { isMap } from '../../../engine/data/json.js';
import type { BytePath } from '../byte-path.js';
import { pathsOf } from '../byte-path.js';
import { isAncestor } from '../history/ancestry.js';
import { awaitLocks, clearOwnLocks } from '../history/locks.js';
import { operationIn } from '../history/operation.js';
import { readHistory } from '../history/read-history.js';
import { readCommitted } from '../history/staged-entries.js';
import { ownHistory } from '../owned/own-history.js';
import { claimedSnapshot } from '../snapshots.js';
import { type Difference, side } from '../store/compare.js';
import { sameEntry, statFiles, storeFiles } from '../store/entries.js';
import { type Store, withStore } from '../store/store.js';
import { WorkTree } from '../work-tree.js';
import { baselineOf, chooseFiles, type Scope } from './choose-files.js';
import { type CommitMessage, Committer, switched } from './committer.js';
import { type Draft, draftCommit, rewrittenSince } from './draft.js';
import { hasHooks } from './hooks.js';
import { hasIdentity } from './identity.js';

export interface CommitOptions extends CommitMessage, Scope {}

export interface FilesCommit extends CommitMessage {
  readonly paths: readonly string[];
  /** Called just before the branch moves. Remember the commit, to tell after a crash whether HEAD has it. */
  onCommit?(commit: string): void;
}

export type CommitResult = {
  status: 'committed' | 'nothing' | 'shared' | 'refused' | 'rewritten' | Unready;
  commit: string | null;
  files: string[];
  shared_files: string[];
  detail: string;
};

type Unready = 'not_a_repository' | 'no_identity' | 'operation_in_progress';

const NO_IDENTITY = 'Git does not know who you are. Set user.name and user.email with `git config`.';
const NOTHING_TO_COMMIT = 'There is nothing to commit.';

function outcome(status: CommitResult['status'], detail: string, more: Partial<CommitResult> = {}): CommitResult {
  return { status, commit: null, files: [], shared_files: [], detail, ...more };
}

/** The tree is fixed before any hook runs, so what is committed is what was measured. */
export function commit(options: CommitOptions, context: StepContext): Promise<CommitResult> {
  return withCommitter(context, options, progressOf(context).result, (committer) =>
    commitChanges(committer, options, context),
  );
}

export function commitFiles(options: FilesCommit, context: StepContext): Promise<CommitResult> {
  return withCommitter(context, options, undefined, async (committer) => {
    const { store, repository, history } = committer;
    const committed = await readCommitted(repository.git, history.head);
    const paths = options.paths.map((path) => store.tree.located(path));
    const draftNow = (): Promise<Draft> => {
      const present = [...statFiles(store, paths).keys()];
      const removed = paths.filter((path) => !present.includes(path));
      return draftCommit(store, repository, history, committed, { present, removed });
    };
    const proposed = await draftNow();
    if (proposed.files.length === 0) return outcome('nothing', NOTHING_TO_COMMIT);
    if (!(await hasIdentity(repository))) return outcome('no_identity', NO_IDENTITY);
    const refusal = await committer.runHooks(proposed);
    if (refusal) return outcome('refused', refusal);
    // A hook may have reformatted these files, or staged others.
    const draft = await draftNow();
    const commit = await committer.conclude(draft, (made) => options.onCommit?.(made));
    const files = store.tree.allShown(draft.files);
    return typeof commit === 'string'
      ? outcome('committed', '', { commit, files })
      : outcome('refused', commit.refused);
  });
}

/** `earlier` is what the step was about to give when it was killed. */
async function withCommitter(
  context: StepContext,
  options: CommitMessage,
  earlier: CommitResult | undefined,
  work: (committer: Committer) => Promise<CommitResult>,
): Promise<CommitResult> {
  const { repository, top } = new WorkTree(context);
  if (!repository) return outcome('not_a_repository', `${top} is not in a git repository.`);
  clearOwnLocks(repository);
  if (earlier?.commit && (await isAncestor(repository.git, earlier.commit, 'HEAD'))) return earlier;
  await awaitLocks(repository);
  const operation = await operationIn(repository);
  if (operation)
    return outcome('operation_in_progress', `A ${operation} is in progress. Finish or abort it, then commit.`);
  const history = await readHistory(repository);
  return withStore(context, (store) => work(new Committer(store, repository, history, options)));
}

async function commitChanges(committer: Committer, input: CommitOptions, context: StepContext): Promise<CommitResult> {
  const { store, repository, history } = committer;
  const shown = (paths: readonly BytePath[]): string[] => store.tree.allShown(paths);
  const since = baselineOf(store, input.since);
  const git = since && (await ownHistory(store, since));
  if (git && git.ownBranch !== history.branch) return outcome('refused', switched(history));
  const committed = await readCommitted(repository.git, history.head);
  const choice = await chooseFiles(store, repository, input, committed);
  if (choice.shared.length > 0) {
    const [files, shared] = [shown([...choice.present, ...choice.removed].sort()), shown(choice.shared)];
    return outcome('shared', sharedDetail(shared), { files, shared_files: shared });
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
  if (files.length === 0) return outcome('nothing', leftOut || NOTHING_TO_COMMIT);
  if (!(await hasIdentity(repository))) return outcome('no_identity', NO_IDENTITY, { files });

  const present = await claimedSnapshot(context, { paths: files });
  const edited = shown(await editedSince(store, choice.changes));
  if (edited.length > 0 && !progressOf(context).beforeHooks) {
    context.ownership?.revise(context.root, NOTHING);
    return outcome('shared', sharedDetail(edited), { files, shared_files: edited });
  }
  // Remembered, so that what a hook rewrote just before a crash does not pass for measured.
  const beforeHooks = progressOf(context).beforeHooks ?? present;
  context.remember({ beforeHooks });
  const mayRewrite = await hasHooks(repository, input);
  const refusal = await committer.runHooks(draft);
  // Hooks take long enough for someone to commit or switch branch.
  const overtaken = await committer.overtaken();
  if (overtaken) return outcome('refused', overtaken.refused, { files });
  // With no hook to have done it, a change is the user's.
  const rewritten = mayRewrite ? shown(await rewrittenSince(store, beforeHooks, draft)) : [];
  context.ownership?.revise(context.root, { paths: rewritten });
  // Some hooks fail in order to say that they have reformatted something.
  if (rewritten.length > 0)
    return outcome('rewritten', `A commit hook rewrote ${listed(rewritten)}.`, { files: rewritten });
  if (refusal) return outcome('refused', refusal, { files });

  const resultWith = (commit: string): CommitResult => outcome('committed', leftOut, { commit, files });
  const commit = await committer.conclude(draft, (made) => {
    context.remember({ beforeHooks, result: resultWith(made) });
    const end = { head: made, branch: history.branch };
    return context.ownership?.claim(context.root, { paths: [], git: true, end });
  });
  return typeof commit === 'string' ? resultWith(commit) : outcome('refused', commit.refused, { files });
}

const listed = (paths: readonly string[]): string => nameSome(paths, 10);
const sharedDetail = (paths: readonly string[]): string => `Uncommitted work was already in ${listed(paths)}.`;

/** The files that are no longer what was chosen, so that the draft may hold more than that. */
async function editedSince(store: Store, changes: readonly Difference[]): Promise<BytePath[]> {
  const present = await storeFiles(store, statFiles(store, pathsOf(changes)), side(changes, 'after'));
  return changes.filter(({ path, after }) => !sameEntry(present.get(path), after)).map(({ path }) => path);
}

/** How far this step came before it was killed. */
function progressOf({ remembered }: StepContext): { beforeHooks?: string; result?: CommitResult } {
  return isMap(remembered) ? remembered : {};
}
