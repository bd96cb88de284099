import { rmSync } from 'node:fs';
import { type ActionContext, disk, FixbookError, hasRedaction, type JsonMap, Secrets } from '../../sdk/index.js';
import type { Brain } from './brain.js';
import type { CommitInput, CommitResult } from './commit-schema.js';
import { hashOf } from './guard.js';
import { mergeYaml } from './merge-yaml.js';

/** `shared`: the file holds its owner's uncommitted work, so it is written and not committed. */
type Write = { path: string; before: string | null; after: string | null; shared: boolean };
type Progress = { writes?: Write[]; commit?: string };

/** `context` works in the project, which is where `protected_paths` start. */
export function commitFiles(brain: Brain, input: CommitInput, context: ActionContext): Promise<CommitResult> {
  return brain.locked(async () => {
    const { git } = brain.context;
    const progress = (context.remembered ?? {}) as Progress;
    const writes = progress.writes ?? (await plan(brain, input));
    const uncommitted = writes.filter(({ shared }) => shared).map(({ path }) => path);
    if (progress.commit && (await git.run(['merge-base', '--is-ancestor', progress.commit, 'HEAD'])).ok) {
      await git.commitFiles({ ...input, paths: [] }); // Commits nothing, and clears the locks that the crash left.
      return { commit: progress.commit, uncommitted };
    }
    for (const { path, before, after } of writes) {
      context.files.refuseProtected(brain.file(path), input.protected_paths);
      const now = brain.read(path)?.raw ?? null;
      if (now !== before && now !== after) throw changedMeanwhile(path);
    }
    const { operation } = await git.status();
    if (operation) throw refused(`a ${operation} is in progress there.`);

    context.remember({ writes });
    for (const { path, after } of writes) put(brain, path, after);
    const paths = writes.filter(({ shared }) => !shared).map(({ path }) => path);
    const onCommit = (commit: string): void => {
      context.remember({ writes, commit });
      brain.note(({ written, commits }) => {
        // As the hooks have left them.
        written.push(...paths.map((path) => ({ path, hash: hashOf(brain.read(path)?.raw) })));
        commits.push(commit);
      });
    };
    try {
      if (paths.length === 0) return { commit: null, uncommitted };
      const { status, commit, detail } = await git.commitFiles({
        ...input,
        paths: paths.map((path) => brain.named(path)),
        onCommit,
      });
      if (commit === null && status !== 'nothing') throw refused(detail);
      return { commit, uncommitted };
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
    const whole = text && (redact ? secrets.hide(text) : withoutHoles(path, text, old?.text ?? ''));
    const after = whole ? (old?.restyled(whole) ?? whole) : null;
    if (after !== (old?.raw ?? null)) writes.push({ path, before: old?.raw ?? null, after, shared });
  }
  return writes;
}

async function isSameSince(brain: Brain, path: string, commit: string): Promise<boolean> {
  const diff = ['diff-tree', '--quiet', '--end-of-options', commit, 'HEAD', '--', `:(literal)${brain.named(path)}`];
  return (await brain.context.git.run(diff)).ok;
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
  else disk.replaceFile(brain.file(path), content);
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
