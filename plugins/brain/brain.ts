import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Lock } from '../../host/lock.js';
import {
  type ActionContext,
  FixbookError,
  interruption,
  projectPath,
  readTextFile,
  replaceFile,
  type TextFile,
  type Workplace,
  writablePathInside,
} from '../../sdk/index.js';
import { type Repository, WorkTree } from '../../workspace/git/work-tree.js';

const POLL_MS = 50;

/** What runs have done to a brain, kept in its git directory, where runs of every project find it. */
export interface Ledger {
  readonly version: 1;
  readonly reserved: { step: string; number: number; task: string; sequence: number }[];
  /** In order. `hash` is of the text, and null for a file that was removed. */
  readonly written: { path: string; hash: string | null }[];
  readonly commits: string[];
}

/** A brain: a git repository, or a folder of one. */
export class Brain {
  readonly folder: string;
  readonly place: Workplace;
  readonly tree: WorkTree;
  readonly repository: Repository;
  readonly records: string;

  constructor(
    folder: string,
    private readonly context: ActionContext,
  ) {
    const { storeDirectory, runDirectory, runId, exec, ownership } = context;
    this.folder = realpathSync(folder);
    this.place = { root: this.folder, storeDirectory, runDirectory, runId, exec, ownership };
    this.tree = new WorkTree(this.place);
    if (!this.tree.repository) throw notVersioned(folder);
    this.repository = this.tree.repository;
    this.records = join(this.repository.commonDirectory, 'fixbook', 'brain');
  }

  file(path: string): string {
    return writablePathInside(this.folder, path);
  }

  /** As git names it. */
  fromTop(path: string): string {
    return projectPath(this.tree.top, this.file(path));
  }

  read(path: string): TextFile | null {
    return readTextFile(this.file(path), path);
  }

  async isUncommitted(path: string): Promise<boolean> {
    const pathspec = `:(literal)${this.fromTop(path)}`;
    return (await this.repository.git.text(['status', '--porcelain', '--untracked-files=all', '--', pathspec])) !== '';
  }

  get ledger(): Ledger {
    const file = join(this.records, 'ledger.json');
    return existsSync(file)
      ? JSON.parse(readFileSync(file, 'utf8'))
      : { version: 1, reserved: [], written: [], commits: [] };
  }

  /** Only under `locked`. */
  note(change: (ledger: Ledger) => void): void {
    const { ledger } = this;
    change(ledger);
    replaceFile(join(this.records, 'ledger.json'), JSON.stringify(ledger));
  }

  /** Runs `work` while no other run, of any project, is changing this brain. */
  async locked<Result>(work: () => Promise<Result>): Promise<Result> {
    const lock = new Lock(join(this.records, 'lock'));
    const { runId, stepKey, signal } = this.context;
    for (;;) {
      const held = lock.take({ run: runId, playbook: 'brain', mark: stepKey });
      if ('release' in held) return work().finally(held.release);
      await sleep(POLL_MS);
      if (signal.aborted) throw interruption();
    }
  }
}

export function notVersioned(folder: string): FixbookError {
  return new FixbookError('bad-brain', `The brain ${folder} is not under git, so no decision can be committed to it.`, {
    hint: 'Run `git init` in it, and commit its files.',
  });
}
