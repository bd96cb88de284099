import type { BytePath } from '../byte-path.js';
import type { Git } from '../git-command.js';
import type { Store } from '../store/store.js';

/** A file in a git object store, or its absence. */
export type Version = { readonly mode: string; readonly blob: string } | undefined;

export interface Edit {
  readonly path: BytePath;
  readonly before: Version;
  readonly after: Version;
}

export const CONFLICT = Symbol('conflict');

export const sameVersion = (one: Version, other: Version): boolean =>
  one?.blob === other?.blob && one?.mode === other?.mode;

/** Makes an edit in a third version of its file. `git merge-tree` could, but only from git 2.38, and only for commits. */
export async function mergeVersions(
  git: Git,
  scratch: Pick<Store, 'scratchFile'>,
  { before, after }: Omit<Edit, 'path'>,
  other: Version,
): Promise<Version | typeof CONFLICT> {
  if (sameVersion(before, after)) return other;
  if (sameVersion(before, other) || sameVersion(after, other)) return after;
  if (!before || !after || !other || [before, after, other].some(({ mode }) => !mode.startsWith('100')))
    return CONFLICT;
  const mode = before.mode === after.mode ? other.mode : after.mode;
  if (before.blob === after.blob) return { mode, blob: other.blob };
  if (before.blob === other.blob) return { mode, blob: after.blob };

  const files: string[] = [];
  for (const { blob } of [other, before, after])
    files.push(scratch.scratchFile((await git.run(['cat-file', 'blob', blob])).stdoutBytes));
  if (!(await git.attempt(['merge-file', '--quiet', ...files])).ok) return CONFLICT;
  return { mode, blob: await git.text(['hash-object', '-w', '--no-filters', '--', files[0] as string]) };
}
