// How a recipe has fared: a file of lines that is only added to, so that several processes need no lock.
import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { groupBy, isMap, jsonIn } from '../../../sdk/index.js';

const FORMAT = 1;

/** What one step said of a recipe. */
export interface Use {
  readonly run: string;
  readonly step: string;
  readonly project: string;
  readonly result: 'helped' | 'failed';
  readonly sites: number;
  readonly retire: boolean;
}

export interface Tally {
  readonly helped: number;
  readonly failed: number;
  readonly sites: number;
  readonly failuresInARow: number;
  readonly helpedIn: readonly string[];
  readonly retired: boolean;
}

/** Nothing for what is damaged, or is from a later version. */
export function asUse(value: unknown): Use | undefined {
  if (!isMap(value)) return undefined;
  const { run, step, project, result, sites, retire } = value;
  if (typeof run !== 'string' || typeof step !== 'string' || typeof project !== 'string') return undefined;
  if (typeof sites !== 'number' || !Number.isSafeInteger(sites) || sites < 0) return undefined;
  if ((result !== 'helped' && result !== 'failed') || typeof retire !== 'boolean') return undefined;
  return { run, step, project, result, sites, retire };
}

const keyOf = ({ run, step }: Use): string => `${run} ${step}`;

export class TrackRecord {
  readonly #file: string;

  constructor(home: string, id: string) {
    this.#file = join(home, 'recipe-records', `${id}.jsonl`);
  }

  /** Oldest first. A step that was run twice counts once. */
  uses(): Use[] {
    const uses = this.#text()
      .split('\n')
      .map((line) => jsonIn(line))
      .flatMap((line) => (isMap(line) && line.format === FORMAT && asUse(line)) || []);
    return [...new Map(uses.map((use) => [keyOf(use), use])).values()];
  }

  add(uses: readonly Use[]): void {
    const known = new Set(this.uses().map(keyOf));
    const lines = uses.filter((use) => !known.has(keyOf(use))).map((use) => JSON.stringify({ format: FORMAT, ...use }));
    if (lines.length === 0) return;
    mkdirSync(dirname(this.#file), { recursive: true });
    // A line that a crash cut short must not swallow the next.
    const opening = /[^\n]/.test(this.#text().slice(-1)) ? '\n' : '';
    appendFileSync(this.#file, `${opening}${lines.join('\n')}\n`);
  }

  tally(): Tally {
    const uses = this.uses();
    const isHelp = ({ result }: Use): boolean => result === 'helped';
    const runs = [...groupBy(uses, ({ run }) => run).values()].map((ofRun) => ofRun.some(isHelp));
    const helped = runs.filter(Boolean).length;
    return {
      helped,
      failed: runs.length - helped,
      sites: uses.reduce((sum, { sites }) => sum + sites, 0),
      failuresInARow: runs.length - 1 - runs.lastIndexOf(true),
      helpedIn: [...new Set(uses.filter(isHelp).map(({ project }) => project))],
      retired: uses.findLast((use) => use.retire || isHelp(use))?.retire ?? false,
    };
  }

  remove(): void {
    rmSync(this.#file, { force: true });
  }

  #text(): string {
    try {
      return readFileSync(this.#file, 'utf8');
    } catch {
      return '';
    }
  }
}
