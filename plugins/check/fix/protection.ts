// Keeps fixers and formatters out of `protected_paths`.
import { chmodSync, mkdirSync, readFileSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import glob from 'fast-glob';
import { type ActionContext, isWithin, matching, parsing, wording } from '../../../sdk/index.js';
import type { Skipped } from './assignments.js';

const LARGEST_HELD = 2 ** 20;

type Held = ReadonlyMap<string, { readonly stats: Stats; readonly bytes: Buffer | undefined }>;

export class Protection {
  constructor(
    private readonly globs: readonly string[],
    private readonly context: ActionContext,
    private readonly skipped: Skipped[],
  ) {}

  /** The files that a tool may be given. The others are reported. */
  permitted(tool: string, files: readonly string[]): string[] {
    const barred = new Set(files.filter((file) => file !== '' && this.context.files.isProtected(file, this.globs)));
    this.#report(tool, 'Left alone', [...barred]);
    return files.filter((file) => !barred.has(file));
  }

  /** Runs a program that is to edit `files`, or any when null, and then puts back what is protected. */
  async around<Result>(tool: string, files: readonly string[] | null, work: () => Promise<Result>): Promise<Result> {
    const { context } = this;
    const present = await context.snapshots.claim({ paths: files });
    if (this.globs.length === 0) return work().finally(() => context.snapshots.release());
    // After a crash, the files may be as the program left them.
    const snapshot = typeof context.remembered === 'string' ? context.remembered : present;
    context.remember(snapshot);
    const held = this.#hold();
    try {
      return await work();
    } finally {
      const restored = await this.#restore(snapshot, files);
      await context.snapshots.release();
      const { rewritten, lost } = await this.#restoreIgnored(held, new Set(restored));
      context.remember(null);
      this.#report(tool, 'Put back', [...restored, ...rewritten]);
      this.#report(tool, 'Changed, and too large to put back', lost);
    }
  }

  async #restore(snapshot: string, given: readonly string[] | null): Promise<string[]> {
    const { snapshots } = this.context.uninterruptible();
    const files = await snapshots.changes({ since: snapshot });
    const paths = files.map(({ path }) => path).filter((path) => isWithin(path, this.globs));
    if (paths.length === 0) return [];
    snapshots.revise({ paths: given && [...given, ...paths] });
    await snapshots.restore(snapshot, { paths });
    return paths;
  }

  /** A snapshot leaves out what git ignores. That may be a secret, so its copy stays in memory. */
  #hold(): Held {
    const read = (path: string, { size }: Stats): Buffer | undefined =>
      size > LARGEST_HELD ? undefined : parsing.unlessItFails(() => readFileSync(resolve(this.context.root, path)));
    return new Map([...this.#list()].map(([path, stats]) => [path, { stats, bytes: read(path, stats) }]));
  }

  async #restoreIgnored(held: Held, restored: ReadonlySet<string>): Promise<{ rewritten: string[]; lost: string[] }> {
    const now = this.#list();
    const absolute = (path: string): string => resolve(this.context.root, path);
    const [rewritten, lost]: [string[], string[]] = [[], []];
    for (const path of new Set([...held.keys(), ...now.keys()])) {
      const [old, stats] = [held.get(path), now.get(path)];
      if (restored.has(path) || (old && stats && old.stats.ctimeMs === stats.ctimeMs)) continue;
      if (old?.bytes && old.stats.mode === stats?.mode && old.bytes.equals(readFileSync(absolute(path)))) continue;
      (old && !old.bytes ? lost : rewritten).push(path);
    }
    // A person may have written what is about to be replaced.
    await this.context.snapshots.saveAside(rewritten.filter((path) => now.has(path)));
    for (const path of rewritten) {
      const [old, file] = [held.get(path), absolute(path)];
      rmSync(file, { force: true, recursive: true });
      if (!old?.bytes) continue;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, old.bytes, { mode: old.stats.mode });
      chmodSync(file, old.stats.mode);
    }
    return { rewritten, lost };
  }

  #list(): Map<string, Stats> {
    const entries = glob.sync(matching.withContents(this.globs), {
      cwd: this.context.root,
      dot: true,
      stats: true,
      followSymbolicLinks: false,
      suppressErrors: true,
      ignore: ['**/{.git,node_modules,__pycache__}/**', '.fixbook/runs/**'],
    });
    const own = entries.filter(({ path }) => !path.startsWith('../') && isWithin(path, this.globs));
    return new Map(own.flatMap(({ path, stats }) => (stats ? [[path, stats]] : [])));
  }

  #report(tool: string, what: string, files: readonly string[]): void {
    if (files.length > 0) this.skipped.push({ tool, reason: protectedReason(what, files) });
  }
}

export function protectedReason(what: string, files: readonly string[]): string {
  return `${what}, in protected_paths: ${wording.nameSome(files)}.`;
}
