import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { disk } from '../../sdk/index.js';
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
    const snapshot = await brain.context.snapshots.take();
    const { head } = await brain.context.snapshots.about(snapshot);
    return JSON.stringify({ snapshot, head, position: brain.ledger.written.length } satisfies Watch);
  });
}

/** Undoes what has happened to the brain since the watch began, apart from what other runs have written to it. */
export function putBack(brain: Brain, id: string): Promise<Tampering> {
  const { context } = brain;
  const { snapshot, head, position }: Watch = JSON.parse(id);
  return brain.locked(async () => {
    const { written, commits } = brain.ledger;
    const byRuns = new Map(written.slice(position).map(({ path, hash }) => [path, hash]));
    const hashNow = (file: string): string | null => hashOf(disk.entryAt(file)?.isFile() ? readFileSync(file) : null);
    const span = { since: snapshot, whose: 'own' } as const;
    const [changes, moves] = await Promise.all([context.snapshots.changes(span), context.snapshots.moves(span)]);
    const files = changes
      .map(({ path }) => path)
      .filter((path) => !path.startsWith('../') && byRuns.get(path) !== hashNow(join(brain.folder, path)));

    const range = ['rev-list', head ? `${head}...HEAD` : 'HEAD'];
    const moved = moves.head_moved ? (await context.git.output(range)).split('\n') : [];
    const history_changed = moves.branch_moved || moved.some((commit) => !commits.includes(commit));
    // Remembered, since after a crash the restored brain would look untouched.
    const found = (context.remembered as Tampering | undefined) ?? { files, history_changed };
    if (files.length === 0 && !history_changed) return found;
    context.remember({ ...found });
    // Moving the branch back would take another run's decision with it.
    const history = byRuns.size === 0;
    await context.snapshots.restore(snapshot, { paths: files, history });
    if (history_changed && !history)
      context.notify(
        `The history of ${brain.folder} was changed, and is left so, since another run has written there too.`,
      );
    return found;
  });
}
