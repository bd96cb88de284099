import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../../engine/actions/action-context.js';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { dataHome } from '../../workspace/files/data-home.js';
import { replaceFile } from '../../workspace/files/replace-file.js';
import type { Recording } from '../runs/recording.js';
import type { Attempt, Item, Landing, WorkspacePolicy } from './schemas.js';

const FORMAT = 1;

/** What is the same for every item, and stays so however long the batch is paused. */
export interface Plan {
  readonly playbook: Recording;
  readonly verifier: Recording;
  readonly set: JsonMap;
  readonly overrule: JsonMap;
  readonly agent: string | null;
  readonly queue: string | null;
  readonly workspace: WorkspacePolicy;
  readonly total: number;
  /** The folder of its work trees. */
  readonly home: string;
}

/** A repository as the batch first found it. */
export interface RepositoryRecord {
  readonly repo: Item['repo'];
  /** The top of its work tree on this machine. */
  readonly top: string;
  /** The project, from the top. */
  readonly folder: string;
  readonly base: string;
  /** The branch of `origin` that `base` was taken from, if any. */
  readonly baseBranch?: string;
  /** Where a worker clones it from. */
  readonly url: string;
  /** The uncommitted files that were set aside, and those of them that may go to a worker. */
  readonly carried: readonly string[];
  readonly travelling: readonly string[];
  /** What its own config says about it. */
  readonly config: JsonMap;
}

export interface RoundRecord {
  readonly base: string;
  /** Its work tree is whole, and a run may have begun in it. */
  readonly ready?: boolean;
  /** How many of its jobs came back paused. */
  readonly pauses?: number;
  readonly attempt?: Attempt;
  readonly commit?: string | null;
}

/** Written before the result branch moves, so it counts only while its commit is on that branch. */
export interface LandingRecord {
  readonly number: Item['number'];
  readonly landing: Landing;
  readonly inputs: Item['inputs'];
  readonly outputs: Attempt['outputs'];
}

interface Records {
  plan: Plan;
  repository: RepositoryRecord;
  round: RoundRecord;
  landing: LandingRecord;
}

/** How far each step of a batch has come. The journal has only the steps that finished. */
export class BatchFiles {
  readonly directory: string;

  constructor(private readonly place: Pick<Workplace, 'runDirectory' | 'runId'>) {
    this.directory = join(place.runDirectory, 'batch');
  }

  /** Not under the git directory, where agents refuse to edit, nor in a temporary folder, which a restart empties. */
  get home(): string {
    return this.read('plan')?.home ?? join(dataHome(), 'batches', this.place.runId);
  }

  read<Kind extends keyof Records>(kind: Kind, key = ''): Records[Kind] | undefined {
    const file = this.#fileOf(kind, key);
    if (!existsSync(file)) return undefined;
    const { format, ...record } = JSON.parse(readFileSync(file, 'utf8'));
    if (format === FORMAT) return record;
    throw new FixbookError('bad-journal', `${file} is in format ${format}.`, { hint: 'Open it with a newer fixbook.' });
  }

  write<Kind extends keyof Records>(kind: Kind, key: string, record: Records[Kind]): void {
    replaceFile(this.#fileOf(kind, key), JSON.stringify({ format: FORMAT, ...record }));
  }

  keys(kind: keyof Records): string[] {
    const names = existsSync(this.directory) ? readdirSync(this.directory) : [];
    return names.flatMap((name) => new RegExp(`^${kind}-(.+)\\.json$`).exec(name)?.[1] ?? []);
  }

  #fileOf(kind: string, key: string): string {
    return join(this.directory, `${kind}${key && '-'}${key}.json`);
  }
}
