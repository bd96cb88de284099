import { copyFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import type { Journal } from '../../engine/journal/journal.js';
import { originAt } from '../../workspace/git/private-tree/origin.js';

/** Gives the real path of a reply's file, if that is there and must not count as the edit. */
export async function setReplyApart(
  path: string | undefined,
  { exec, runId, runDirectory }: Workplace,
  journal: Journal,
): Promise<string | undefined> {
  const file = path && unlessItFails(() => realpathSync(path));
  if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  // A file that git tracks is the project's, whatever else it was used for.
  const tracked = await exec(['git', '--literal-pathspecs', 'ls-files', '--', basename(file)], { cwd: dirname(file) });
  if (tracked.stdout !== '') return undefined;
  if (originAt(dirname(file))?.run !== runId) return file;
  // All that is in a private tree is the run's, and would be merged.
  const kept = join(runDirectory, 'reply.json');
  copyFileSync(file, kept);
  rmSync(file);
  journal.append({ type: 'notice', message: `${basename(file)} is no part of the edit, and was moved to ${kept}.` });
  return undefined;
}
