import { existsSync, mkdirSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Problem } from './problem.js';

// A user's plugin may import another copy of this package, where `instanceof` alone would fail.
const BRAND = Symbol.for('fixbook.error');

export interface ErrorDetails {
  /** What the user can do about it. */
  readonly hint?: string;
  readonly problems?: readonly Problem[];
  readonly cause?: unknown;
}

/** An expected failure. It is shown as cause and remedy with no stack trace, and `on_error` sees its `code`. */
export class FixbookError extends Error {
  override readonly name = 'FixbookError';
  readonly code: string;
  readonly hint: string | undefined;
  readonly problems: readonly Problem[];

  constructor(code: string, message: string, { hint, problems = [], cause }: ErrorDetails = {}) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
    this.problems = problems;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): value is FixbookError {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

const SYSTEM_REMEDIES: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space, then try again.',
  EDQUOT: 'The disk quota is used up. Free some space, then try again.',
  EROFS: 'The file system is read-only. Work on a copy that can be written.',
  EACCES: 'Check the permissions of that path.',
  EPERM: 'Check the permissions of that path.',
  ENOENT: 'Check that the path exists.',
  EISDIR: 'That path is a folder; name a file.',
  EFBIG: 'The file would pass the limit on file size. Raise `ulimit -f`, then try again.',
  EMFILE: 'Too many files are open. Raise `ulimit -n`, then try again.',
};

/** Limits of the machine, which Node and V8 tell apart only by their words. */
const LIMITS: readonly (readonly [sign: RegExp, code: string, cause: string, remedy: string])[] = [
  [
    /\buv_os_homedir\b/,
    'no-home',
    'There is no home folder: HOME is not set, and this user id has no account.',
    'Set HOME to a folder that can be written.',
  ],
  [
    /WebAssembly\.\w+\(\).*(memory|allocat)|^Array buffer allocation failed|^(spawn )?ENOMEM\b/i,
    'out-of-memory',
    'There is not enough memory.',
    "Raise the limit (`ulimit -v`, or the container's), or close other programs. Under `ulimit -v`, NODE_OPTIONS=--disable-wasm-trap-handler needs less.",
  ],
  [
    /^(Cannot create a string longer than|Invalid string length$|File size \(\d+\) is greater than)/,
    'too-large',
    'A file or a value is too large: Node cannot hold a text of more than 512 MiB.',
    'Give the run less to read, or add the file to .gitignore.',
  ],
];

/** The `code` of a failed system call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Gives any thrown value a code and, where the cause is the machine's, a remedy. */
export function asFixbookError(thrown: unknown, fallbackCode = 'unexpected'): FixbookError {
  if (thrown instanceof FixbookError) return thrown;
  const error = causeOfFailedMkdir(thrown) ?? thrown;
  const message = error instanceof Error ? error.message : String(error);
  const limit = LIMITS.find(([sign]) => sign.test(message));
  if (limit) return new FixbookError(limit[1], limit[2], { hint: limit[3], cause: error });
  const hint = SYSTEM_REMEDIES[systemCode(error) ?? ''];
  return new FixbookError(hint ? 'file-system' : fallbackCode, message, { hint, cause: error });
}

/** Node's recursive mkdir says ENOENT on a disk that is full or read-only. Making one folder tells the truth. */
function causeOfFailedMkdir(error: unknown): unknown {
  let { syscall, path } = (systemCode(error) === 'ENOENT' ? error : {}) as NodeJS.ErrnoException;
  if (syscall !== 'mkdir' || !path) return undefined;
  while (!existsSync(dirname(path))) path = dirname(path);
  try {
    mkdirSync(path);
    return void rmdirSync(path);
  } catch (cause) {
    return cause;
  }
}
