import { copyFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import type { BytePath } from '../byte-path.js';
import { type Git, splitRecord } from '../git-command.js';

/** What an index of the user's, or a commit, holds for a path. */
export interface Staged {
  /** `<mode> <blob> <stage>`: one, or several for a path in conflict. */
  readonly versions: string[];
  /** The letter that `ls-files -v` gives: S for skip-worktree, lower case for assume-unchanged. */
  readonly tag: string;
}

export type StagedEntries = ReadonlyMap<BytePath, Staged>;

export async function readStaged(git: Git, pathspecs: readonly string[] = []): Promise<StagedEntries> {
  const entries = new Map<BytePath, Staged>();
  for (const record of await git.list(['ls-files', '--stage', '-v', '-z', '--', ...pathspecs])) {
    const [[tag = '', ...version], path] = splitRecord(record);
    entries.set(path, { tag, versions: [...(entries.get(path)?.versions ?? []), version.join(' ')] });
  }
  return entries;
}

export async function readCommitted(git: Git, commit: string | null): Promise<StagedEntries> {
  const records = commit ? await git.list(['ls-tree', '-r', '-z', commit]) : [];
  return new Map(
    records.map(splitRecord).map(([[mode, , blob], path]) => [path, { tag: 'H', versions: [`${mode} ${blob} 0`] }]),
  );
}

export function sameContent(one: Staged | undefined, other: Staged | undefined): boolean {
  return one?.versions.join() === other?.versions.join();
}

export function differingPaths(one: StagedEntries, other: StagedEntries): BytePath[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter(
    (path) => !sameContent(one.get(path), other.get(path)) || one.get(path)?.tag !== other.get(path)?.tag,
  );
}

/** Makes an index hold, for these paths, what `source` does, with the flags that `flags` has. */
export async function stageFrom(
  git: Git,
  paths: readonly BytePath[],
  source: StagedEntries,
  flags: StagedEntries = source,
): Promise<void> {
  const present = paths.filter((path) => source.has(path));
  const tagged = (letters: string): BytePath[] =>
    present.filter((path) => letters.includes(flags.get(path)?.tag ?? 'H'));
  await git.feed(['update-index', '--force-remove', '-z', '--stdin'], paths);
  await git.feed(
    ['update-index', '-z', '--index-info'],
    present.flatMap((path) => source.get(path)?.versions.map((version) => `${version}\t${path}`) ?? []),
  );
  await git.feed(['update-index', '--skip-worktree', '-z', '--stdin'], tagged('Ss'));
  await git.feed(['update-index', '--assume-unchanged', '-z', '--stdin'], tagged('hs'));
}

/** Copies an index, or its absence. Git trusts entries older than the file, so a fresh mtime would hide edits. */
export function copyIndex(source: string, copy: string): void {
  const stats = statSync(source, { throwIfNoEntry: false });
  rmSync(copy, { force: true });
  if (!stats) return;
  copyFileSync(source, copy);
  const second = Math.floor(stats.mtimeMs / 1000);
  utimesSync(copy, second, second);
}
