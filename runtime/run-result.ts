import { Pause } from '../engine/actions/pause.js';
import type { JsonMap } from '../engine/data/json.js';
import { asFixbookError, FixbookError } from '../engine/errors/fixbook-error.js';
import type { Problem } from '../engine/errors/problem.js';
import { Halt } from '../engine/machine/world.js';

export interface RunError {
  readonly code: string;
  readonly hint: string | null;
  readonly problems: readonly Problem[];
}

export interface RunResult {
  /** The run's id. Null when it could not start, and for a dry run, which leaves no record. */
  readonly run: string | null;
  readonly playbook: string | null;
  /** One of the playbook's outcomes, or `error` or `paused`. */
  readonly outcome: string;
  /** 0 succeeded, 1 did not succeed, 2 could not run, 3 paused. */
  readonly exit: number;
  readonly message: string;
  /** The end of the message, when that names changed files which may not have been inspected. */
  readonly caveat?: string;
  /** The outcome's outputs. For a pause, its `reason` and details. */
  readonly outputs: JsonMap;
  /** The outcome's `document`: text for another program, such as a SARIF log. It is not journalled. */
  readonly document?: string;
  readonly error?: RunError;
  /** The outcome rests on stand-ins, not on anything done. */
  readonly dry_run?: true;
  /** In a dry run: each write that was skipped, in words. */
  readonly would?: readonly string[];
}

function errorOf(thrown: unknown): FixbookError {
  // Outside a step, as in `undo`, there is no run to pause.
  if (thrown instanceof Pause)
    return new FixbookError(thrown.reason, thrown.message, { hint: 'Give the command again.' });
  return asFixbookError(thrown instanceof Halt ? thrown.reason : thrown);
}

/** An error as a result. A bug's stack is shown only under FIXBOOK_DEBUG. */
export function failureResult(thrown: unknown, run: string | null, playbook: string | null): RunResult {
  const { code, message, problems, cause, hint = null } = errorOf(thrown);
  if (process.env.FIXBOOK_DEBUG) console.error(cause ?? thrown);
  const remedy = hint ?? (code === 'unexpected' ? 'This is a bug in fixbook. FIXBOOK_DEBUG=1 shows where.' : null);
  return { run, playbook, outcome: 'error', exit: 2, message, outputs: {}, error: { code, hint: remedy, problems } };
}
