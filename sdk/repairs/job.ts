import type { Diagnostic } from '../diagnostic.js';
import type { Draft } from './draft.js';
import type { TestCode } from './test-code.js';

/** A file, and the diagnostics to fix in it. Their positions are in the draft's original text. */
export interface Target {
  readonly draft: Draft;
  readonly diagnostics: readonly Diagnostic[];
}

/** Globs of dotted names. */
interface PythonNames {
  /** Modules that are imported for what loading them does. */
  readonly effectImports: readonly string[];
  /** Functions, decorators and base classes that register nothing. */
  readonly inert: readonly string[];
}

/** What one tool is asked to do, and which fixes it may make. */
export interface DraftJob {
  readonly root: string;
  readonly targets: readonly Target[];
  readonly typescriptFixes: readonly string[];
  readonly tests: TestCode;
  readonly python: PythonNames;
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
