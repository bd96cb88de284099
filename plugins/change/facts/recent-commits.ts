import { basename, extname } from 'node:path';
import { parsePatch } from 'diff';
import type { Git } from '../../../sdk/index.js';

export interface Commit {
  readonly id: string;
  /** The first. */
  readonly parent: string;
  readonly subject: string;
  readonly files: string[];
}

export interface LineChange {
  added: string[];
  removed: string[];
}

/** Newest first, along first parents. A root is left out, as is the commit at which a shallow clone ends. */
export async function recentCommits(git: Git, head: string, count: number): Promise<Commit[]> {
  const format = ['--format=%x00%H %P%x00%s', '--encoding=UTF-8', '--no-show-signature', '--name-only', '-z'];
  const config = ['-c', 'log.showRoot=false', '-c', 'log.diffMerges=first-parent'];
  const log = ['log', '--first-parent', '-m', '--no-renames', `--max-count=${count}`, ...format, head, '--'];
  const fields = (await git.output([...config, ...log])).split('\0').slice(0, -1);
  const commits: Commit[] = [];
  // No path is empty, so an empty field begins a commit.
  for (let at = 0; at < fields.length; at++) {
    const files = commits.at(-1)?.files;
    if (fields[at] !== '') files?.push((fields[at] ?? '').slice(files.length === 0 ? 1 : 0));
    else {
      const [id = '', parent = ''] = (fields[++at] ?? '').split(' ');
      commits.push({ id, parent, subject: fields[++at] ?? '', files: [] });
    }
  }
  return commits.filter(({ parent }) => parent !== '');
}

/** The lines that a commit changed, in those of its files that are wanted. */
export async function linesChangedBy(
  git: Git,
  { id, parent, files }: Commit,
  isWanted: (path: string) => boolean,
): Promise<Map<string, LineChange>> {
  // The files themselves might not fit on a command line.
  const endings = new Set(files.filter(isWanted).map((path) => extname(path) || basename(path)));
  const specs = [...endings].map((ending) => `*${ending.replace(/[*?[\\]/g, '\\$&')}`);
  const patch = await git.output(['diff-tree', '-r', '-U0', '--no-renames', parent, id, '--', ...specs]);
  const changes = parsePatch(patch).map(({ oldFileName, newFileName, hunks }): [string, LineChange] => {
    const lines = hunks.flatMap((hunk) => hunk.lines);
    const marked = (mark: string): string[] => lines.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : []));
    const name = (newFileName === '/dev/null' ? oldFileName : newFileName) ?? '';
    return [name.slice('a/'.length), { added: marked('+'), removed: marked('-') }];
  });
  return new Map(changes.filter(([path]) => isWanted(path)));
}
