import { join } from 'node:path';
import { disk, isMap, type JsonMap, jsonIn, setup } from '../../../sdk/index.js';

const VERSION = 1;

/** A limit that is known beforehand: so many requests within a time. */
export interface Allowance {
  readonly name: string;
  readonly requests: number;
  readonly withinMs: number;
}

/** When a server may next be asked. It is on disk, since limits outlast a step and a run. */
export class Ledger {
  readonly #path: string;
  readonly #key: string;
  readonly #allowance: Allowance;

  constructor(storeDirectory: string, server: string, allowance: Allowance) {
    this.#path = join(storeDirectory, 'research-limits.json');
    this.#key = `${allowance.name} ${server}`;
    this.#allowance = allowance;
  }

  get waitMs(): number {
    const { until, sent } = this.#entry();
    const oldest = sent.at(-this.#allowance.requests);
    return Math.max(0, Math.max(until, oldest === undefined ? 0 : oldest + this.#allowance.withinMs) - Date.now());
  }

  count(): void {
    const { until, sent } = this.#entry();
    this.#save({ until, sent: [...sent, Date.now()].slice(-this.#allowance.requests) });
  }

  holdFor(milliseconds: number): void {
    this.#save({ ...this.#entry(), until: Date.now() + milliseconds });
  }

  #entry(): { until: number; sent: number[] } {
    const entry = this.#read()[this.#key];
    if (!isMap(entry) || !Array.isArray(entry.sent)) return { until: 0, sent: [] };
    return { until: Number(entry.until) || 0, sent: entry.sent.filter((time) => typeof time === 'number') };
  }

  #save(entry: JsonMap): void {
    disk.replaceFile(this.#path, JSON.stringify({ ...this.#read(), version: VERSION, [this.#key]: entry }));
  }

  #read(): JsonMap {
    // If it is missing or damaged, the servers will say again what their limits are.
    const stored = jsonIn(setup.textOf(this.#path));
    return isMap(stored) && stored.version === VERSION ? stored : {};
  }
}
