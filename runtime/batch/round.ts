import { basename, join } from 'node:path';
import type { Batch } from './batch.js';
import type { RoundRecord } from './batch-files.js';
import type { BatchRepository } from './batch-repository.js';
import type { Item } from './schemas.js';

/** One go at one item. */
export class Round {
  readonly key: string;
  readonly branch: string;
  /** Its work tree, which has the repository's name, since some tools go by that. */
  readonly top: string;

  /** The first time, it starts from all that has landed. */
  static async of(batch: Batch, { item, round }: { item: Item; round: number }): Promise<Round> {
    const repository = await batch.repositoryOf(item);
    const self = new Round(batch, repository, item, round);
    if (!batch.files.read('round', self.key)) batch.files.write('round', self.key, { base: await repository.tip() });
    return self;
  }

  private constructor(
    readonly batch: Batch,
    readonly repository: BatchRepository,
    readonly item: Item,
    number: number,
  ) {
    this.key = `${item.number}-${number}`;
    this.branch = repository.branchOf(item, number);
    this.top = join(batch.plan.home, this.key, basename(repository.record.top));
  }

  get record(): RoundRecord {
    return this.batch.files.read('round', this.key) as RoundRecord;
  }

  /** Removes its work tree, and its branch unless that holds work. */
  async tidy(): Promise<void> {
    if (this.batch.plan.queue) return;
    await this.repository.removeWorktree(this.top);
    if (!this.record.commit) await this.repository.deleteBranches([this.branch]);
  }

  note(change: Partial<RoundRecord>): void {
    this.batch.files.write('round', this.key, { ...this.record, ...change });
  }
}
