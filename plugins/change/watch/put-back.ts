import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type ActionContext, disk, FixbookError, wording } from '../../../sdk/index.js';
import { unseenChanges } from './unseen-files.js';
import { readWatch, type UnseenFile, watchFolder } from './watch-record.js';

/** What it removes is saved first. After a crash, running it again finishes the job. */
export async function putBack(id: string, context: ActionContext): Promise<string[]> {
  const watch = readWatch(id, context);
  const changes = await unseenChanges(context.uninterruptible(), watch);
  const [root, copies] = [fs.realpathSync(context.root), watchFolder(context)];
  const lost = changes.filter(({ state }) => state && 'hash' in state && !fs.existsSync(join(copies, state.hash)));
  const possible = changes.filter((change) => !lost.includes(change));
  const saved = join(copies, `${id}-removed`);
  for (const { path, state } of possible) {
    const [file, aside] = [resolve(root, path), join(saved, path.replace(/^(\.\.\/)+/, ''))];
    if (disk.entryAt(file) && !disk.entryAt(aside)) fs.cpSync(file, aside, { recursive: true, verbatimSymlinks: true });
    rewrite(file, state, copies);
  }
  if (fs.existsSync(saved)) context.notify(`Put back ${namesOf(possible)}. What was there is in ${saved}`);
  if (lost.length === 0) return pathsOf(possible);
  throw new FixbookError('cannot-put-back', `The attempt changed ${namesOf(lost)}, of which no snapshot has a copy.`, {
    hint: "Mend that before you trust a check again. For an installed program, reinstall the project's dependencies.",
  });
}

const pathsOf = (files: readonly UnseenFile[]): string[] => files.map(({ path }) => path);
const namesOf = (files: readonly UnseenFile[]): string => wording.nameSome(pathsOf(files), 3);

function rewrite(file: string, state: UnseenFile['state'], copies: string): void {
  // A plain file is written in place, as it may have been changed, so that its hard links are mended too.
  if (!(state && 'hash' in state && disk.entryAt(file)?.isFile())) fs.rmSync(file, { force: true, recursive: true });
  if (!state) return;
  fs.mkdirSync(dirname(file), { recursive: true });
  if ('link' in state) fs.symlinkSync(state.link, file);
  else {
    fs.copyFileSync(join(copies, state.hash), file);
    fs.chmodSync(file, state.mode);
  }
}
