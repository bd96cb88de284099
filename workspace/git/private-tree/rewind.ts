import { join } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { toText } from '../byte-path.js';
import { Git, splitRecord } from '../git-command.js';
import { locateProject } from '../locate-project.js';
import { INSTALLS } from './link-dependencies.js';
import { clearLocks, withoutHooks } from './repository.js';
import { wholeTreeAt } from './tree-files.js';

/** Gives a private tree a commit's files, beside the ignored ones that it has. Gives its snapshot from before. */
export async function rewindTree(place: Workplace, path: string, commit: string): Promise<string> {
  const { top, start } = wholeTreeAt(place, path);
  await checkOut(place, top, commit);
  return start.ours;
}

async function checkOut(place: Workplace, top: string, commit: string): Promise<void> {
  const git = withoutHooks(Git.forUser(place.exec, top));
  clearLocks(top);
  // Under the ignore rules from before, so that what they let in as a build or an install stays.
  await git.run(['clean', '--quiet', '--force', '-d', ...INSTALLS.map((name) => `--exclude=${name}`)]);
  await git.run(['reset', '--quiet', '--hard', commit]);
  for (const [[mode, pinned = ''], path] of (await git.list(['ls-files', '--stage', '-z'])).map(splitRecord)) {
    const folder = join(top, toText(path));
    if (mode === '160000' && locateProject(folder).top === folder) await checkOut(place, folder, pinned);
  }
}
