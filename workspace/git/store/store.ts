import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join, relative } from 'node:path';
import type { Workplace } from '../../../engine/actions/action-context.js';
import { digestOf } from '../../../engine/data/digest.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { Git } from '../git-command.js';
import { WorkTree } from '../work-tree.js';
import { readSnapshot, type Snapshot } from './snapshot.js';

/** These outrank every .gitattributes, so that bytes go in and come out as they are. */
const RAW_BYTES = '* -text !eol !crlf !filter !ident !working-tree-encoding !diff\n';
const CONFIG = '[core]\nfileMode = true\ncompression = 0\nprotectNTFS = false\nprotectHFS = false\nquotePath = false\n';

/** A snapshot's place in the order in which those of its work tree were taken. */
export const numberOf = (id: string): number => Number(id.split('-')[1]);
export const runKey = (runId: string): string => digestOf(runId).slice(0, 10);

/**
 * The snapshots of one work tree: a private git directory for contents, and a folder for each snapshot. It has no
 * refs and no shared index. Work is done in a scratch folder and published by a rename, so nothing is ever locked.
 */
export class Store {
  readonly tree: WorkTree;
  readonly directory: string;
  readonly gitDirectory: string;
  readonly git: Git;
  readonly #key: string;
  readonly #scratch: string;
  #scratchCount = 0;

  constructor(readonly place: Workplace) {
    this.tree = new WorkTree(place);
    fs.mkdirSync(place.storeDirectory, { recursive: true });
    const home = fs.realpathSync(place.storeDirectory);
    // A relative path stays the same when the project is moved.
    this.#key = digestOf(relative(home, this.tree.top)).slice(0, 8);
    this.directory = join(home, 'snapshots', this.#key);
    this.gitDirectory = join(this.directory, 'git');
    this.git = Git.isolated(place.exec, this.tree.top).withEnvironment({
      GIT_DIR: this.gitDirectory,
      GIT_WORK_TREE: this.tree.top,
    });
    this.#scratch = join(this.directory, 'scratch', `${process.pid}-${randomBytes(4).toString('hex')}`);
    fs.mkdirSync(this.#scratch, { recursive: true, mode: 0o700 });
    if (!fs.existsSync(join(home, '.gitignore'))) fs.writeFileSync(join(home, '.gitignore'), '*\n');
  }

  /** A path that nothing has yet, and that is removed when the work is done. */
  scratchPath(): string {
    return join(this.#scratch, String(++this.#scratchCount));
  }

  scratchFile(content: Buffer | string): string {
    const file = this.scratchPath();
    fs.writeFileSync(file, content);
    return file;
  }

  /** Oldest first. */
  ids(): string[] {
    return snapshotIds(this.directory);
  }

  firstOfRun(): string | undefined {
    const suffix = runKey(this.place.runId);
    return this.ids().find((id) => id.endsWith(suffix));
  }

  /** Whether the id is of this work tree, though the snapshot may be gone. */
  issued(id: string): boolean {
    return id.startsWith(`${this.#key}-`);
  }

  load(id: string): Snapshot {
    if (this.ids().includes(id)) return readSnapshot(id, join(this.directory, 'taken', id));
    throw new FixbookError('unknown-snapshot', `There is no snapshot ${JSON.stringify(id)} of ${this.tree.top}.`, {
      hint: 'Give an id that git.snapshot returned for this work tree. `fixbook prune` drops old ones.',
    });
  }

  /** Turns a finished scratch folder into a snapshot, and returns its id. */
  publish(folder: string): string {
    const number = Math.max(0, ...this.ids().slice(-1).map(numberOf)) + 1;
    const parts = [String(number).padStart(7, '0'), randomBytes(2).toString('hex'), runKey(this.place.runId)];
    const id = [this.#key, ...parts].join('-');
    fs.mkdirSync(join(this.directory, 'taken'), { recursive: true });
    fs.renameSync(folder, join(this.directory, 'taken', id));
    return id;
  }

  async open(): Promise<void> {
    if (fs.existsSync(this.gitDirectory)) return;
    const draft = this.scratchPath();
    const git = Git.isolated(this.place.exec, this.#scratch);
    await git.run(['init', '--quiet', '--bare', '--template=', '--object-format=sha1', draft]);
    fs.mkdirSync(join(draft, 'info'));
    fs.writeFileSync(join(draft, 'info', 'attributes'), RAW_BYTES);
    fs.appendFileSync(join(draft, 'config'), CONFIG);
    try {
      fs.renameSync(draft, this.gitDirectory);
    } catch (error) {
      // Another run may have been quicker.
      if (!fs.existsSync(this.gitDirectory)) throw error;
    }
  }

  close(): void {
    fs.rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function withStore<Result>(place: Workplace, work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = new Store(place);
  try {
    await store.open();
    return await work(store);
  } finally {
    store.close();
  }
}

export function namesIn(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder).sort() : [];
}

export const snapshotIds = (directory: string): string[] => namesIn(join(directory, 'taken'));
