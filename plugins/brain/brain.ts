import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type ActionContext, disk, FixbookError, type TextFile } from '../../sdk/index.js';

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
  /** The step, working in the brain. */
  readonly context: ActionContext;
  readonly #records: string;

  constructor(folder: string, context: ActionContext) {
    this.folder = realpathSync(folder);
    this.context = context.at(this.folder);
    const { directories } = this.context.git;
    if (!directories) throw notVersioned(folder);
    this.#records = join(directories.common, 'fixbook', 'brain');
  }

  file(path: string): string {
    return this.context.files.writable(path);
  }

  /** With links followed, as git knows it. */
  named(path: string): string {
    return this.context.files.relative(this.file(path));
  }

  read(path: string): TextFile | null {
    return this.context.files.read(this.named(path));
  }

  async isUncommitted(path: string): Promise<boolean> {
    const pathspec = `:(literal)${this.named(path)}`;
    return (await this.context.git.output(['status', '--porcelain', '--untracked-files=all', '--', pathspec])) !== '';
  }

  get ledger(): Ledger {
    const file = join(this.#records, 'ledger.json');
    return existsSync(file)
      ? JSON.parse(readFileSync(file, 'utf8'))
      : { version: 1, reserved: [], written: [], commits: [] };
  }

  /** Only under `locked`. */
  note(change: (ledger: Ledger) => void): void {
    const { ledger } = this;
    change(ledger);
    disk.replaceFile(join(this.#records, 'ledger.json'), JSON.stringify(ledger));
  }

  /** Runs `work` while no other run, of any project, is changing this brain. */
  locked<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.context.locked(join(this.#records, 'lock'), work);
  }
}

export function notVersioned(folder: string): FixbookError {
  return new FixbookError('bad-brain', `The brain ${folder} is not under git, so no decision can be committed to it.`, {
    hint: 'Run `git init` in it, and commit its files.',
  });
}
