import { readFileSync, writeFileSync } from 'node:fs';
import type { Diagnostic } from '../diagnostic.js';
import type { Draft } from './draft.js';
import type { TestCode } from './test-code.js';

/** A file, and the diagnostics to fix in it. Their positions are in the draft's original text. */
export interface Target {
  readonly draft: Draft;
  readonly diagnostics: readonly Diagnostic[];
}

/** Globs of dotted names. */
export interface PythonNames {
  /** Modules that are imported for what loading them does. */
  readonly effectImports: readonly string[];
  /** Functions, decorators and base classes that register nothing. */
  readonly inert: readonly string[];
}

/** Which fixes may be made. */
export interface FixPolicy {
  readonly typescriptFixes: readonly string[];
  readonly tests: TestCode;
  readonly python: PythonNames;
}

/** What one tool is asked to do. */
export interface DraftJob extends FixPolicy {
  readonly root: string;
  readonly targets: readonly Target[];
}

/** What one tool did. Nothing has been written yet. */
export interface DraftReport {
  readonly drafts: Draft[];
  readonly applied: { readonly file: string; readonly fix: string; readonly count: number }[];
  readonly skipped: string[];
}

export function emptyReport(): DraftReport {
  return { drafts: [], applied: [], skipped: [] };
}

/** A worker's main function. It answers in a file, because a project's config and plugins may print what they like. */
export async function serve(
  work: (job: DraftJob, library: string, args: string[]) => Promise<DraftReport>,
): Promise<never> {
  const [library = '', answerPath = '', ...args] = process.argv.slice(2);
  const job: DraftJob = JSON.parse(readFileSync(0, 'utf8'));
  const report = await work(job, library, args).catch((error: unknown) => {
    const [cause] = (error instanceof Error ? error.message : String(error)).trim().split('\n');
    return { ...emptyReport(), skipped: [`It failed: ${cause}`] };
  });
  writeFileSync(answerPath, JSON.stringify(report), { mode: 0o600 });
  // A plugin's watcher or thread pool would keep the process alive.
  process.exit(0);
}
