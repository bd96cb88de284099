import { formatDuration } from '../../engine/data/duration.js';
import { truncate } from '../../engine/expressions/text-functions.js';
import type { Activity } from '../../runtime/batch/activity.js';
import { columns } from './terminal.js';

const WIDEST_LABEL = 30;

/** The items of a batch that are under way. */
export class BatchTable {
  readonly #rows = new Map<number, Activity & { began: number }>();
  readonly #startedOn = new Map<number, string | undefined>();
  #latest: Activity | undefined;

  get heading(): string {
    return this.#latest ? `${this.#latest.landed} of ${this.#latest.total} landed` : 'opening the batch';
  }

  /** Gives a line for a log, when an item has begun or gone to another worker. */
  note(activity: Activity): string | undefined {
    const { number, label, doing, worker } = activity;
    const earlier = this.#rows.get(number);
    this.#latest = activity;
    if (doing === null) this.#rows.delete(number);
    else this.#rows.set(number, { ...activity, began: earlier?.began ?? Date.now() });
    const isNew = !this.#startedOn.has(number) || (worker !== undefined && worker !== this.#startedOn.get(number));
    if (doing === null || !isNew) return undefined;
    this.#startedOn.set(number, worker);
    return `${label}: started${worker ? ` on ${worker}` : ''}`;
  }

  lines(most: number): string[] {
    const rows = [...this.#rows.values()].sort((one, other) => one.number - other.number);
    const shown = rows.length > most ? rows.slice(0, most - 1) : rows;
    const cells = shown.map(({ label, doing, worker, began }) => [
      truncate(label, WIDEST_LABEL),
      formatDuration(Math.floor((Date.now() - began) / 1000) * 1000).padStart(6),
      ...(worker ? [worker] : []),
      doing ?? '',
    ]);
    const more = rows.length > shown.length ? [`and ${rows.length - shown.length} more`] : [];
    return rows.length === 0
      ? []
      : [...columns(cells.map((row) => row.map((cell) => cell.replace(/\s/g, ' ')))).split('\n'), ...more];
  }
}
