import { Flags } from '@oclif/core';
import { toMilliseconds } from '../../engine/data/duration.js';
import { prunable, prune } from '../../runtime/runs/prune-runs.js';
import { BaseCommand, commonFlags, type Report, storeAt } from '../base-command.js';
import { plural } from '../output/terminal.js';

const DEFAULT_AGE = '14d';

export class Prune extends BaseCommand {
  static override summary = 'Drop old runs, with their snapshots and the copies that their restores saved.';
  static override description =
    `With no flag, it drops finished runs older than ${DEFAULT_AGE}. A run that is still going is never dropped.`;
  static override flags = {
    'older-than': Flags.string({
      helpValue: 'AGE',
      description: 'Drop the finished runs older than this, such as 12h or 30d.',
    }),
    keep: Flags.integer({ min: 0, helpValue: 'N', description: 'Drop the finished runs but for the newest N.' }),
    all: Flags.boolean({ description: 'Drop paused and interrupted runs too, and of any age unless one is given.' }),
    'dry-run': Flags.boolean({ description: 'Say which runs would be dropped.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { flags } = await this.parse(Prune);
    const store = storeAt(flags.directory);
    const age = flags['older-than'] ?? (flags.all || flags.keep !== undefined ? 0 : DEFAULT_AGE);
    const runs = prunable(store, {
      olderThanMs: toMilliseconds(age === '0' ? 0 : age),
      keep: flags.keep ?? 0,
      unfinished: flags.all,
    });
    const kept = store.list().length - runs.length;
    if (!flags['dry-run']) await prune(store, runs);

    const ids = runs.map(({ id }) => id);
    const summary = `${flags['dry-run'] ? 'Would drop' : 'Dropped'} ${plural(ids.length, 'run')} (${ids.join(', ')}), keeping ${kept}.`;
    const nothing = `Nothing to drop; ${plural(kept, 'run')} kept.${kept > 0 ? ' See --keep, --older-than and --all.' : ''}`;
    return {
      json: { pruned: ids, kept, dry_run: flags['dry-run'] ?? false },
      text: ids.length > 0 ? summary : nothing,
    };
  }
}
