// What an action may ask of a process. The host does it.
import type { Readable, Writable } from 'node:stream';

export interface ExecOptions {
  readonly cwd?: string;
  /** Added to the environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly stdin?: string | Uint8Array;
  readonly timeoutMs?: number;
  /** Bytes kept of each stream, half from its start and half from its end. 16 MiB unless given. */
  readonly maxOutput?: number;
  /** False for a short command that must finish even after Ctrl-C, such as one that puts files back. */
  readonly interruptible?: boolean;
  /**
   * Confines its writes, and its descendants', to `writable` and a `$TMPDIR` of its own. Paths are absolute and real.
   * The innermost one decides, and `readOnly` wins a tie. Where no sandbox can be made, `no-sandbox` is thrown.
   */
  readonly sandbox?: {
    readonly writable: readonly (string | Buffer)[];
    readonly readOnly?: readonly (string | Buffer)[];
  };
  /** Called once the program has started, to follow or talk to it. Without `stdin`, its input stays open. */
  readonly attach?: (child: RunningProgram) => void;
  /** @internal One of git's plumbing commands, of which a run has hundreds. It is started without execa. */
  readonly oneOfMany?: boolean;
}

export interface RunningProgram {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Ends the program and its descendants. */
  stop(): void;
}

export interface ExecResult {
  /** It exited with 0, in time. */
  readonly ok: boolean;
  /** Null when a signal ended it. */
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  readonly stdout: string;
  readonly stdoutBytes: Buffer;
  readonly stderr: string;
  /** More than `maxOutput` was printed, and the middle is missing. */
  readonly truncated: boolean;
}

/** Runs a program with no shell. A failing exit is a result; a program that cannot start throws `missing-tool`. */
export type Exec = (argv: readonly string[], options?: ExecOptions) => Promise<ExecResult>;
