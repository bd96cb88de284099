// A link to the whole of node_modules or .venv would make a workspace package load the main checkout's code. So each
// package is linked singly, and whatever points into the project is pointed into the copy.
import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { entryAt } from '../../files/entry-at.js';
import { contains } from '../../files/path-guard.js';
import { toText } from '../byte-path.js';
import type { Git } from '../git-command.js';
import { originAt } from './origin.js';

export const INSTALLS = ['node_modules', '.venv', 'venv'];
const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py', 'requirements.txt'];
/** Tools write to these, and must not do so in the user's checkout. */
const CACHES = /^(\.cache|\.vite(-temp|st)?|\.tmp|__pycache__)$/;
/** Folders whose entries are linked one by one. */
const OPENED = /(^|\/)(node_modules(\/(@[^/]+|\.bin))?|\.?venv(\/(bin|lib(64)?(\/python[^/]+(\/site-packages)?)?))?)$/;
/** Small files that spell out where the project is: launchers, and Python's editable installs. Git reads no linked .gitignore. */
const REWRITTEN =
  /(^|\/)(\.bin\/[^/]+|\.?venv\/(bin\/[^/]+|pyvenv\.cfg|\.gitignore)|site-packages\/([^/]+\.(pth|egg-link)|__editable__[^/]+\.py))$/;
const LARGEST_REWRITTEN = 256 * 1024;

const isInstalled = (path: string): boolean => path.split(sep).some((name) => INSTALLS.includes(name));

export async function manifestsIn(git: Git): Promise<string[]> {
  return (await git.list(['ls-files', '-z', '--', ...MANIFESTS.map((name) => `*${name}`)])).map(toText);
}

/**
 * Makes what the checkout at `source` has installed, in `project` or beside a manifest among `files`, usable in `copy`.
 * `asCopies`: a package manager can then change them there, and not write through a link.
 */
export function linkDependencies(
  source: string,
  copy: string,
  project: string,
  files: readonly string[],
  asCopies = false,
): void {
  const mirror = (path: string): void => {
    const [from, to] = [join(source, path), join(copy, path)];
    const entry = entryAt(from);
    const isFolder = (): boolean => fs.statSync(from, { throwIfNoEntry: false })?.isDirectory() ?? false;
    const isCopied = (): boolean => asCopies && (!entry?.isSymbolicLink() || isBorrowed(from));
    const isOpened = entry && (asCopies ? isCopied() : OPENED.test(path)) && isFolder();
    // A second go adds what has been installed since.
    if (!entry || (entryAt(to) && !(isOpened && entryAt(to)?.isDirectory()))) return;
    if (isOpened) {
      fs.mkdirSync(to, { recursive: true });
      for (const name of fs.readdirSync(from)) if (!CACHES.test(name)) mirror(join(path, name));
    } else if (entry.isSymbolicLink() && !isCopied()) {
      fs.symlinkSync(targetInCopy(from, path), to);
    } else if (entry.isFile() && entry.size <= LARGEST_REWRITTEN && REWRITTEN.test(path)) {
      fs.writeFileSync(to, withPathsMoved(fs.readFileSync(from), source, copy), { mode: entry.mode });
    } else if (asCopies) fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    else fs.symlinkSync(from, to);
  };
  // The source may itself be a private or a batch's tree, whose packages are links to another checkout's.
  const isSecondHand = originAt(source) !== undefined || entryAt(join(source, '.git'))?.isFile() === true;
  const isBorrowed = (link: string): boolean => {
    const target = fs.readlinkSync(link);
    return (
      isSecondHand && isAbsolute(target) && !contains(source, target) && isInstalled(target) && fs.existsSync(target)
    );
  };
  const targetInCopy = (link: string, path: string): string => {
    const written = fs.readlinkSync(link);
    // A launcher goes through its package's link, wherever that leads.
    if (dirname(path).endsWith(`${sep}.bin`) && written.startsWith('..')) return written;
    const target = resolve(fs.realpathSync(dirname(link)), written);
    const within = relative(source, target);
    if (asCopies && !isAbsolute(written) && (contains(source, target) || isInstalled(target))) return written;
    const isProjects = contains(source, target) && !isInstalled(within);
    return isProjects && entryAt(join(copy, within)) ? join(copy, within) : target;
  };
  const packages = files.filter((path) => MANIFESTS.includes(basename(path))).map(dirname);
  for (const folder of new Set(['.', project, ...packages])) {
    if (!fs.existsSync(join(copy, folder))) continue;
    for (const name of INSTALLS) mirror(join(folder, name));
  }
}

function withPathsMoved(content: Buffer, source: string, copy: string): Buffer {
  if (content.includes(0)) return content;
  const [first = '', ...rest] = content.toString().split(source);
  // `/src/app` is no part of `/src/app-tools`.
  return Buffer.from(first + rest.map((after) => (/^[\w.-]/.test(after) ? source : copy) + after).join(''));
}
