import type { BytePath } from '../byte-path.js';
import type { Git } from '../git-command.js';
import { sameEntry } from '../store/entries.js';
import { clean, givenWay, type Merged, mergeTexts } from './merge-texts.js';

/** A file in a git object store, or its absence. Only a snapshot knows its permissions. */
export type Version = { readonly mode: string; readonly blob: string; readonly permissions?: number } | undefined;

export interface Edit {
  readonly path: BytePath;
  readonly before: Version;
  readonly after: Version;
}

/** Where both have changed the same thing, `theirs` wins. `git merge-tree` needs git 2.38, and commits. */
export async function mergeVersions<File extends Version>(
  git: Git,
  base: File,
  ours: File,
  theirs: File,
): Promise<Merged<File>> {
  if (sameEntry(base, theirs) || sameEntry(ours, theirs)) return clean(ours);
  if (sameEntry(base, ours)) return clean(theirs);
  if (!base || !ours || !theirs || [base, ours, theirs].some(({ mode }) => !mode.startsWith('100')))
    return givenWay(theirs);

  const textOf = async (blob: string): Promise<string> =>
    (await git.run(['cat-file', 'blob', blob])).stdoutBytes.toString('latin1');
  const merged = mergeTexts(...(await Promise.all([textOf(base.blob), textOf(ours.blob), textOf(theirs.blob)])));
  const blob = await git.text(['hash-object', '-w', '--no-filters', '--stdin'], Buffer.from(merged.value, 'latin1'));
  const hasSameMode = theirs.mode === base.mode && theirs.permissions === base.permissions;
  return { ...merged, value: { ...(hasSameMode ? ours : theirs), blob } };
}
