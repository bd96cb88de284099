import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type ActionContext,
  FixbookError,
  hasRedaction,
  inStyleOf,
  type JsonMap,
  refuseProtected,
  replaceFile,
  Secrets,
} from '../../sdk/index.js';
import { toBytes } from '../../workspace/git/byte-path.js';
import { concludeCommit, createCommit, type Draft, hasLanded } from '../../workspace/git/commit/draft.js';
import { runHooks } from '../../workspace/git/commit/hooks.js';
import { endOfOutput } from '../../workspace/git/git-command.js';
import { awaitLocks, clearOwnLocks, editIndex } from '../../workspace/git/history/locks.js';
import { operationIn, readHistory } from '../../workspace/git/history/read-history.js';
import { readStaged, stageFrom } from '../../workspace/git/history/staged-entries.js';
import type { Brain } from './brain.js';
import type { CommitInput, CommitResult } from './commit-action.js';
import { hashOf } from './guard.js';
import { mergeYaml } from './merge-yaml.js';

/** `shared`: the file holds its owner's uncommitted work, so it is written and not committed. */
type Write = { path: string; before: string | null; after: string | null; shared: boolean };
type Progress = { writes?: Write[]; commit?: string };

export function commitFiles(brain: Brain, input: CommitInput, context: ActionContext): Promise<CommitResult> {
  return brain.locked(async () => {
    const { repository } = brain;
    clearOwnLocks(repository);
    const progress = (context.remembered ?? {}) as Progress;
    const writes = progress.writes ?? (await plan(brain, input));
    const uncommitted = writes.filter(({ shared }) => shared).map(({ path }) => path);
    if (progress.commit && (await hasLanded(repository, progress.commit)))
      return { commit: progress.commit, uncommitted };
    for (const { path, before, after } of writes) {
      refuseProtected(context.root, brain.file(path), input.protected_paths);
      const now = brain.read(path)?.raw ?? null;
      if (now !== before && now !== after) throw changedMeanwhile(path);
    }
    await awaitLocks(repository);
    const operation = await operationIn(repository);
    if (operation) throw refused(`a ${operation} is in progress there.`);

    context.remember({ writes });
    for (const { path, after } of writes) put(brain, path, after);
    const paths = writes.filter(({ shared }) => !shared).map(({ path }) => path);
    try {
      const remember = (commit: string): void => context.remember({ writes, commit });
      return { commit: paths.length > 0 ? await commitPaths(brain, paths, input, remember) : null, uncommitted };
    } catch (error) {
      if (error instanceof FixbookError) for (const { path, before } of writes) put(brain, path, before);
      throw error;
    }
  });
}

async function plan(brain: Brain, { files }: CommitInput): Promise<Write[]> {
  const writes: Write[] = [];
  const secrets = new Secrets();
  for (const { path, content, merge, expect, expect_from, redact } of files) {
    const old = brain.read(path);
    const shared = await brain.isUncommitted(path);
    const isExpected = expect_from
      ? await isSameSince(brain, path, expect_from)
      : secrets.hide(old?.text ?? '') === secrets.hide(expect);
    if (!merge && (shared || !isExpected)) throw changedMeanwhile(path);
    const text = merge ? mergeYaml(path, old?.text ?? '', merge as JsonMap) : content;
    const after = text ? inStyleOf(old, redact ? secrets.hide(text) : withoutHoles(path, text, old?.text ?? '')) : null;
    if (after !== (old?.raw ?? null)) writes.push({ path, before: old?.raw ?? null, after, shared });
  }
  return writes;
}

async function isSameSince(brain: Brain, path: string, commit: string): Promise<boolean> {
  const diff = ['diff-tree', '--quiet', '--end-of-options', commit, 'HEAD', '--', `:(literal)${brain.fromTop(path)}`];
  return (await brain.repository.git.attempt(diff)).ok;
}

/** A resumed run has its text from the journal, where an example token is hidden. The old file still has that line. */
function withoutHoles(path: string, text: string, old: string): string {
  if (!hasRedaction(text)) return text;
  const secrets = new Secrets();
  const lines = new Map(old.split('\n').map((line) => [secrets.hide(line), line]));
  return text.replace(/.+/g, (line) => {
    const whole = hasRedaction(line) ? lines.get(line) : line;
    if (whole === undefined) throw refused(`the new text of ${path} holds what looks like a token or a key.`);
    return whole;
  });
}

function put(brain: Brain, path: string, content: string | null): void {
  brain.note(({ written }) => written.push({ path, hash: hashOf(content) }));
  if (content === null) rmSync(brain.file(path), { force: true });
  else replaceFile(brain.file(path), content);
}

/** The commit is built in a scratch index, and the branch moves last, so it holds these files and nothing else. */
async function commitPaths(
  brain: Brain,
  paths: string[],
  input: CommitInput,
  remember: (commit: string) => void,
): Promise<string> {
  const message = new Secrets().hide(input.message);
  const { repository } = brain;
  const history = await readHistory(repository);
  const files = paths.map((path) => toBytes(brain.fromTop(path)));
  const [index, messageFile] = [join(brain.records, 'index'), join(brain.records, 'message')];
  const git = repository.git.withIndex(index);
  const stage = async (): Promise<void> => {
    for (const file of [index, `${index}.lock`]) rmSync(file, { force: true });
    await git.run(['read-tree', history.head ?? '--empty']);
    await git.feed(['update-index', '--add', '--remove', '-z', '--stdin'], files);
  };
  await stage();
  writeFileSync(messageFile, `${message}\n`);
  const refusal = await runHooks(git, repository, messageFile, input);
  if (refusal) throw refused(refusal);
  // A hook may have reformatted these files, or staged others.
  await stage();
  brain.note(({ written }) => written.push(...paths.map((path) => ({ path, hash: hashOf(brain.read(path)?.raw) }))));
  const draft: Draft = { git, files, tree: await git.text(['write-tree']), entries: await readStaged(git) };
  const finalMessage = await git.text(['stripspace'], readFileSync(messageFile));
  const created = await createCommit(repository, draft, history, finalMessage);
  if (!created.ok) throw refused(endOfOutput(created));

  const commit = created.stdout.trim();
  remember(commit);
  brain.note(({ commits }) => commits.push(commit));
  await editIndex(repository, (own) => stageFrom(own, files, draft.entries));
  await concludeCommit(repository, history, { commit, message }, input.timeout);
  return commit;
}

function changedMeanwhile(path: string): FixbookError {
  return new FixbookError('brain-changed', `${path} in the brain has changed, or holds uncommitted work.`, {
    hint: 'Commit that change or take it back, then run again.',
  });
}

function refused(reason: string): FixbookError {
  return new FixbookError('brain-refused', `The brain took no commit: ${reason}`, {
    hint: 'Mend that, then run again.',
  });
}
