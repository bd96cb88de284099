import type { LeftOut } from '../job.js';
import type { Step } from '../step.js';

/** One place where a project says what it runs, followed to its steps. */
export interface Entry {
  /** The command that runs it from the root, or else where it stands. */
  readonly via: string;
  readonly origin: 'script' | 'package script' | 'task' | 'ci' | 'hook' | 'config';
  readonly steps: readonly Step[];
}

export interface Found {
  readonly entries: readonly Entry[];
  readonly leftOut: readonly LeftOut[];
}
