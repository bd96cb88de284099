import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ActionContext, entryAt } from '../../sdk/index.js';
import { readHistory } from '../../workspace/git/history/read-history.js';
import { changesBetween, restoreSnapshot, takeSnapshot } from '../../workspace/git/snapshots.js';
import type { Brain } from './brain.js';

interface Watch {
  readonly snapshot: string;
  readonly head: string | null;
  /** How long the ledger's list of writes was. */
  readonly position: number;
}

export interface Tampering {
  readonly files: string[];
  readonly history_changed: boolean;
}

export function hashOf(content: string | Buffer | null | undefined): string | null {
  return content == null ? null : createHash('sha256').update(content).digest('hex');
}

export function startWatch(brain: Brain): Promise<string> {
  return brain.locked(async () => {
    const [snapshot, { head }] = [await takeSnapshot(brain.place), await readHistory(brain.repository)];
    return JSON.stringify({ snapshot, head, position: brain.ledger.written.length } satisfies Watch);
  });
}

/** Undoes what has happened to the brain since the watch began, apart from what other runs have written to it. */
export function putBack(brain: Brain, id: string, context: ActionContext): Promise<Tampering> {
  const { snapshot, head, position }: Watch = JSON.parse(id);
  return brain.locked(async () => {
    const { written, commits } = brain.ledger;
    const byRuns = new Map(written.slice(position).map(({ path, hash }) => [path, hash]));
    const hashNow = (file: string): string | null => hashOf(entryAt(file)?.isFile() ? readFileSync(file) : null);
    const changes = await changesBetween(brain.place, snapshot, undefined, 'own');
    const files = changes.files
      .map(({ path }) => path)
      .filter((path) => !path.startsWith('../') && byRuns.get(path) !== hashNow(join(brain.folder, path)));

    const range = ['rev-list', head ? `${head}...HEAD` : 'HEAD'];
    const moved = changes.head_moved ? (await brain.repository.git.text(range)).split('\n') : [];
    const history_changed = changes.branch_moved || moved.some((commit) => !commits.includes(commit));
    // Remembered, since after a crash the restored brain would look untouched.
    const found = (context.remembered as Tampering | undefined) ?? { files, history_changed };
    if (files.length === 0 && !history_changed) return found;
    context.remember({ ...found });
    // Moving the branch back would take another run's decision with it.
    const history = byRuns.size === 0;
    const { recover } = await restoreSnapshot(brain.place, snapshot, { paths: files, history });
    if (recover) context.notify(recover);
    if (history_changed && !history)
      context.notify(
        `The history of ${brain.folder} was changed, and is left so, since another run has written there too.`,
      );
    return found;
  });
}
