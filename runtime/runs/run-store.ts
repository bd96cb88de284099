import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { History } from '../../engine/journal/history.js';
import { Journal } from '../../engine/journal/journal.js';
import { lastRecordOf, readJournal } from '../../engine/journal/read-journal.js';
import type { JournalRecord } from '../../engine/journal/records.js';
import { RunKey } from '../../engine/journal/run-key.js';
import type { ShelfRecord } from '../../engine/playbook/shelf.js';
import { createExec, newMark } from '../../host/exec.js';
import { Lock } from '../../host/lock.js';
import { dataHome } from '../../workspace/files/data-home.js';
import { locateProject } from '../../workspace/git/locate-project.js';

const RUN_FORMAT = 1;

export interface Header {
  readonly format: number;
  readonly playbook: string;
  readonly started: string;
  /** From the top of the work tree, so that it holds when the project is moved. */
  readonly root: string;
  readonly mark: string;
  /** Its config is that of the base of the change that it judges. */
  readonly isOfBase?: boolean;
  /** It was one item of this batch, in a work tree that is gone. `folder` is where its project was in that tree. */
  readonly batch?: { readonly run: string; readonly item: string; readonly folder: string };
}

export type RunStatus = 'running' | 'interrupted' | 'paused' | 'finished' | 'undone';

/** One run's folder. */
export class StoredRun {
  readonly directory: string;
  readonly journalFile: string;
  readonly deathFile: string;
  readonly root: string;
  /** Held while a process works on this run. */
  readonly lock: Lock;
  readonly key: RunKey;

  constructor(
    readonly store: RunStore,
    readonly id: string,
    readonly header: Header,
  ) {
    this.directory = join(store.directory, 'runs', id);
    this.journalFile = join(this.directory, 'journal.jsonl');
    this.deathFile = join(this.directory, 'died');
    this.root = resolve(store.top, header.root);
    this.lock = new Lock(join(this.directory, 'lock'));
    this.key = new RunKey(() => join(dataHome(), 'keys', id));
  }

  get claim(): { run: string; playbook: string; mark: string } {
    return { run: this.id, playbook: this.header.playbook, mark: this.header.mark };
  }

  /** For work outside any step, which Ctrl-C must not cut short. */
  get place(): Workplace {
    const { root, id, directory, store, header } = this;
    return {
      root,
      runId: id,
      runDirectory: directory,
      storeDirectory: store.directory,
      exec: createExec(root, header.mark),
    };
  }

  /** When the process was killed, if that was seen. */
  get timeOfDeath(): number | undefined {
    return fs.statSync(this.deathFile, { throwIfNoEntry: false })?.mtimeMs;
  }

  openJournal(listener?: (record: JournalRecord) => void): Journal {
    return new Journal(this.journalFile, listener, this.key);
  }

  history(options?: { reveal: boolean }): History {
    const { records, lacking } = readJournal(this.journalFile, { ...options, key: this.key });
    if (records[0]?.type === 'start') return new History(records, lacking);
    throw new FixbookError('bad-journal', `The journal of run ${this.id} has no start.`, {
      hint: 'Nothing was done in it. Start a new run.',
    });
  }

  sources(): ShelfRecord {
    const file = join(this.directory, 'playbook.json');
    try {
      return JSON.parse(fs.readFileSync(file, 'utf8'));
    } catch (cause) {
      throw new FixbookError('bad-journal', `${file}, the playbook as run ${this.id} knew it, cannot be read.`, {
        hint: `Start a new run. \`fixbook undo ${this.id}\` still takes this one back.`,
        cause,
      });
    }
  }

  /** Read from the end of the journal, so that listing runs does not cost their size. */
  state(): { status: RunStatus; last: JournalRecord | undefined } {
    const last = lastRecordOf(this.journalFile);
    if (last?.type === 'end') return { status: 'finished', last };
    if (last?.type === 'undo') return { status: 'undone', last };
    if (last?.type === 'pause' || last?.type === 'answer' || last?.type === 'amend') return { status: 'paused', last };
    return { status: this.lock.liveOwner ? 'running' : 'interrupted', last };
  }
}

/** The runs of one work tree. */
export class RunStore {
  readonly top: string;
  readonly directory: string;
  /** Held by the one run that may write to the work tree. */
  readonly writerLock: Lock;

  constructor(root: string, directory?: string) {
    const location = locateProject(root);
    this.top = location.top;
    this.directory = directory ?? location.storeDirectory;
    this.writerLock = new Lock(join(this.directory, 'lock'));
  }

  /** Makes the store's folder, which outside a repository must stay out of one that is made later. */
  prepare(): void {
    if (fs.mkdirSync(join(this.directory, 'runs'), { recursive: true }))
      fs.writeFileSync(join(this.directory, '.gitignore'), '*\n');
  }

  /** A run that is not stored yet. */
  draft(playbook: string, root: string, isOfBase?: boolean): StoredRun {
    // A leading letter keeps an id from being read as a number.
    const id = `${'abcdef'[(randomBytes(1)[0] ?? 0) % 6]}${randomBytes(4).toString('hex').slice(1)}`;
    const header = {
      format: RUN_FORMAT,
      playbook,
      started: new Date().toISOString(),
      root: relative(this.top, root),
      mark: newMark(),
      ...(isOfBase && { isOfBase }),
    };
    return new StoredRun(this, id, header);
  }

  /** The header comes last, so that a run that can be found is whole. */
  publish(run: StoredRun, sources: ShelfRecord, started = new Date().toISOString()): void {
    const file = join(run.directory, 'run.json');
    fs.writeFileSync(join(run.directory, 'playbook.json'), JSON.stringify(sources), { mode: 0o600 });
    fs.writeFileSync(`${file}.new`, JSON.stringify({ ...run.header, started }));
    fs.renameSync(`${file}.new`, file);
  }

  /** Newest first. */
  list(): StoredRun[] {
    const folder = join(this.directory, 'runs');
    const runs = (fs.existsSync(folder) ? fs.readdirSync(folder) : []).flatMap((id) => {
      // One that cannot be read is being made or pruned.
      const header = unlessItFails((): Header => JSON.parse(fs.readFileSync(join(folder, id, 'run.json'), 'utf8')));
      return header && fs.existsSync(join(folder, id, 'journal.jsonl')) ? new StoredRun(this, id, header) : [];
    });
    return runs.sort((one, other) => Date.parse(other.header.started) - Date.parse(one.header.started));
  }

  /** By id, by a unique prefix of it, or `last`. */
  find(reference: string): StoredRun {
    const runs = this.list();
    const [run, other] =
      reference === 'last'
        ? runs.filter(({ header }) => !header.batch).slice(0, 1)
        : runs.filter(({ id }) => reference && id.startsWith(reference));
    if (other)
      throw new FixbookError('ambiguous-run', `"${reference}" could be run ${run?.id} or ${other.id}.`, {
        hint: 'Give more of the id.',
      });
    if (run) return run;
    throw runs.length === 0
      ? new FixbookError('unknown-run', `Nothing has been run in ${this.top}.`, {
          hint: 'Start with `fixbook run <playbook>`, or name the project with -C.',
        })
      : new FixbookError('unknown-run', `There is no run "${reference}".`, {
          hint: '`fixbook runs` lists them, and `last` is the newest.',
        });
  }
}
