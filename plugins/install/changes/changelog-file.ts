import { join } from 'node:path';
import glob from 'fast-glob';
import type { Installed } from './ecosystem.js';

const NAMES = ['changelog', 'changes', 'history', 'news', 'release{s,-notes,_notes}'];

/** Empty when there is none. A link does not count: it could bring any file of this machine into a prompt. */
export function changelogIn({ folder, description = '' }: Installed): string {
  const options = { cwd: folder, caseSensitiveMatch: false, followSymbolicLinks: false, suppressErrors: true };
  const [file] = NAMES.flatMap((name) => glob.sync(`${name}{,.md,.markdown,.rst,.txt}`, options));
  return file ? join(folder, file) : description;
}
