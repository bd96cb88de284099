// Open issues are untracked files that no snapshot holds, so an agent's `git clean` or `git stash -u` would lose them.
import { constants, copyFileSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ActionContext, asFixbookError, disk, Pause } from '../../../sdk/index.js';
import { FOLDER } from './issue-folder.js';

const copiesOf = ({ runDirectory }: ActionContext): string => join(runDirectory, 'open-issues');

/** How many of a run's turns are under way. They share the copies. */
const turns = new Map<string, number>();

/** Runs an agent's turn, and brings back the open issues that were deleted during it. */
export async function keepingIssues<Result>(context: ActionContext, turn: () => Promise<Result>): Promise<Result> {
  const copies = copiesOf(context);
  const count = (change: number): number => {
    const now = (turns.get(copies) ?? 0) + change;
    if (now === 0) turns.delete(copies);
    else turns.set(copies, now);
    return now;
  };
  if (!turns.has(copies)) {
    // Copies that are still here are from a turn that was killed, or was handed to someone.
    putBackIssues(context);
    copyIssues(join(context.root, FOLDER), copies);
  }
  count(1);
  let goesOn = false;
  try {
    return await turn();
  } catch (error) {
    goesOn = error instanceof Pause && error.expectsEdits;
    throw error;
  } finally {
    if (count(-1) === 0 && !goesOn) putBackIssues(context);
  }
}

function copyIssues(folder: string, copies: string): void {
  const names = filesIn(folder);
  if (names.length === 0) return;
  const draft = `${copies}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  for (const name of names) {
    // It may have been closed just now.
    if (disk.entryAt(join(folder, name)))
      copyFileSync(join(folder, name), join(draft, name), constants.COPYFILE_FICLONE);
  }
  rmSync(copies, { recursive: true, force: true });
  renameSync(draft, copies);
}

/** Overwrites nothing, and leaves out what the tracker has closed since the copies were made. */
export function putBackIssues(context: ActionContext): void {
  const copies = copiesOf(context);
  const writtenAt = (...path: string[]): number => disk.entryAt(join(...path))?.mtimeMs ?? 0;
  const lost = filesIn(copies).filter(
    (name) =>
      !disk.entryAt(join(context.root, FOLDER, name)) &&
      writtenAt(context.storeDirectory, 'issues', name) < writtenAt(copies, name),
  );
  try {
    for (const name of lost) {
      const path = context.files.writable(`${FOLDER}/${name}`);
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(join(copies, name), path, constants.COPYFILE_EXCL);
    }
  } catch (error) {
    // The turn's own result must still be journalled, and the next turn must not replace these copies.
    const saved = `${copies}-${Date.now()}`;
    renameSync(copies, saved);
    context.notify(`Deleted issues could not be put back, and are in ${saved}: ${asFixbookError(error).message}`);
    return;
  }
  rmSync(copies, { recursive: true, force: true });
  if (lost.length > 0)
    context.notify(`Put back in ${FOLDER} what was deleted during the agent's turn: ${lost.join(', ')}`);
}

function filesIn(folder: string): string[] {
  if (!disk.entryAt(folder)?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
}
