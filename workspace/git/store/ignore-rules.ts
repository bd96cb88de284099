import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { entryAt } from '../../files/entry-at.js';
import { type BytePath, toText, under } from '../byte-path.js';
import { commonDirectoryOf, locateProject } from '../locate-project.js';
import type { WorkTree } from '../work-tree.js';
import { indexOf } from './entries.js';
import type { Store } from './store.js';

const INSTALLED = ['node_modules', '.venv', 'venv', '.tox', '.nox', '.pnpm-store'];
const CACHES = ['.next', '.turbo', '.cache', '.eslintcache', '*.tsbuildinfo'];
const PYTHON_CACHES = ['__pycache__', '.mypy_cache', '.pytest_cache', '.ruff_cache'];
/** What a folder that is no repository has had no reason to list. */
const OUTSIDE_A_REPOSITORY = [...INSTALLED, ...CACHES, ...PYTHON_CACHES, '.hg', '.svn', '.jj'];

/** For index entries of which only the path matters. */
export const PLACEHOLDER = { mode: '100644', blob: 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391' };

export const isIgnoreFile = (path: BytePath): boolean => path === '.gitignore' || path.endsWith('/.gitignore');

/** Where the user's global rules are, or '' if nowhere. */
export async function globalIgnoreFile({ repository }: WorkTree): Promise<string> {
  if (!repository) return '';
  const configured = await repository.git.optional(['config', '--path', 'core.excludesFile']);
  return configured ?? join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
}

/** The rules that no .gitignore holds: the user's global ones and the repository's info/exclude. */
export function outerRules({ repository, top }: WorkTree, global: string): string {
  if (!repository) return OUTSIDE_A_REPOSITORY.join('\n');
  const files = [...(global ? [resolve(top, global)] : []), join(repository.commonDirectory, 'info', 'exclude')];
  return files.flatMap((file) => patternsIn(file, '')).join('\n');
}

/** Joins all the rules in force into one list, which still applies when the files that held them have changed. */
export function freezeRules(top: string, outer: string, ignoreFiles: BytePath[], nested: BytePath[]): string {
  const ofNested = nested.flatMap((folder) => {
    const { gitDirectory } = locateProject(join(top, toText(folder)));
    return gitDirectory ? patternsIn(join(commonDirectoryOf(gitDirectory), 'info', 'exclude'), `${folder}/`) : [];
  });
  // A later pattern wins, and so does a deeper file.
  const ofFiles = ignoreFiles
    .toSorted((one, other) => one.length - other.length || (one < other ? -1 : 1))
    .filter((path) => entryAt(under(top, path))?.isFile())
    .flatMap((path) => patternsIn(under(top, path), path.slice(0, -'.gitignore'.length)));
  return [outer, ...ofNested, ...ofFiles].join('\n');
}

export function excludeFlag(store: Store, rules: string): string {
  return `--exclude-from=${store.scratchFile(Buffer.from(`${rules}\n`, 'latin1'))}`;
}

/** What is on disk, not in the index, and excluded by the rules. A folder ends in a slash, and stands for all in it. */
export function listIgnored(store: Store, index: string, rules: string): Promise<BytePath[]> {
  const list = ['ls-files', '-z', '--others', '--ignored', '--directory', excludeFlag(store, rules)];
  return store.git.withIndex(index).list(list);
}

/** The paths that any of the lists of rules excludes. */
export async function ignoredAmong(
  store: Store,
  paths: readonly BytePath[],
  lists: readonly string[],
): Promise<Set<BytePath>> {
  if (paths.length === 0 || lists.length === 0) return new Set();
  const git = await indexOf(
    store,
    paths.map((path) => [path, PLACEHOLDER]),
  );
  const ignored = lists.map((rules) =>
    git.list(['ls-files', '-z', '--cached', '--ignored', excludeFlag(store, rules)]),
  );
  return new Set((await Promise.all(ignored)).flat());
}

/** A file's patterns, rewritten to mean the same when read at the top. */
function patternsIn(file: string | Buffer, folder: BytePath): string[] {
  if (!existsSync(file)) return [];
  const lines = readFileSync(file, 'latin1')
    .replace(/^\xEF\xBB\xBF/, '')
    .split(/\r?\n|\r$/)
    .filter((line) => !/^(#|!?\/? *$)/.test(line));
  if (folder === '') return lines;
  const prefix = `/${folder.replace(/[\\*?[]/g, '\\$&').replaceAll('\n', '?')}`;
  return lines.map((line) => {
    const negation = line.startsWith('!') ? '!' : '';
    const pattern = line.slice(negation.length);
    const anchored = pattern.replace(/\/? *$/, '').includes('/');
    return `${negation}${prefix}${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
  });
}
