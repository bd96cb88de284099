import { join } from 'node:path';
import { type BytePath, toText } from '../byte-path.js';
import { splitFields, splitRecord } from '../git-command.js';
import { copyIndex } from '../history/staged-entries.js';
import { commonDirectoryOf, locateProject } from '../locate-project.js';
import { indexRecords } from './entries.js';
import { PLACEHOLDER } from './ignore-rules.js';
import type { Store } from './store.js';

export interface Scan {
  /** Files of the index that may have changed or gone, with what it holds for them. */
  readonly touched: Map<BytePath, { mode: string; blob: string }>;
  /** Files that are neither in the index nor excluded. */
  readonly unknown: BytePath[];
  /** The repositories in which the index has no file yet. */
  readonly nested: BytePath[];
}

const RECORDS = ['--exclude=**/.fixbook/issues/', '--exclude=**/.fixbook/runs/'];

/** Compares the work tree with a private index at about the cost of `git status`. It writes to neither. */
export async function scan(store: Store, index: string, excludes: readonly string[]): Promise<Scan> {
  const [touched, others] = await Promise.all([listTouched(store, index), listUnknown(store, index, excludes)]);
  return { touched, ...others };
}

async function listTouched(store: Store, index: string): Promise<Scan['touched']> {
  const git = store.git.withIndex(index);
  const { stdoutBytes, stderr } = await git.run(['diff-files', '--raw', '-z', '--no-renames']);
  const touched: Scan['touched'] = new Map();
  if (stderr !== '') {
    // Git complains of a path that it cannot reach (a symlink loop, a closed folder) and calls it unchanged.
    const records = (await git.list(['ls-files', '--stage', '-z'])).map(splitRecord);
    for (const [[mode = '', blob = ''], path] of records) touched.set(path, { mode, blob });
    return touched;
  }
  const fields = splitFields(stdoutBytes);
  for (let at = 0; at < fields.length; at += 2) {
    const [mode = '', , blob = ''] = fields[at]?.slice(1).split(' ') ?? [];
    touched.set(fields[at + 1] ?? '', { mode, blob });
  }
  return touched;
}

async function listUnknown(store: Store, index: string, excludes: readonly string[]): Promise<Omit<Scan, 'touched'>> {
  const listed = await store.git.withIndex(index).list(['ls-files', '-z', '--others', ...excludes, ...RECORDS]);
  const nested = listed
    .filter((path) => path.endsWith('/') && !isLinkedWorkTree(join(store.tree.top, toText(path))))
    .map((path) => path.slice(0, -1));
  if (nested.length === 0) return { unknown: listed.filter((path) => !path.endsWith('/')), nested };

  // Git stops at another repository, unless the index has a path inside it.
  const opened = store.scratchPath();
  copyIndex(index, opened);
  const placeholders = indexRecords(nested.map((folder) => [`${folder}/.fixbook/runs/placeholder`, PLACEHOLDER]));
  await store.git.withIndex(opened).feed(['update-index', '-z', '--index-info'], placeholders);
  const inside = await listUnknown(store, opened, excludes);
  return { unknown: inside.unknown, nested: [...nested, ...inside.nested] };
}

/** Another run, or a person, may be at work in one of these. */
function isLinkedWorkTree(folder: string): boolean {
  const { gitDirectory } = locateProject(folder);
  return gitDirectory !== null && commonDirectoryOf(gitDirectory) !== gitDirectory;
}
