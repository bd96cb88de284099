import { type ChildProcess, fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import type { ExecResult } from '../engine/actions/exec.js';
import { interruption } from '../engine/actions/pause.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { packagePath } from '../engine/package-path.js';
import type { Launch } from './start-program.js';

/** A launch, or the mark of one to interrupt. */
export type Request = Launch | string;
export type Reply = { readonly mark: string } & (
  | { readonly result: Omit<ExecResult, 'stdout'> }
  | { readonly error: Pick<FixbookError, 'code' | 'message' | 'hint'> }
);

const MOST_LAUNCHERS = 4;

/** A small process that starts programs for this one, and ends with it. */
class Launcher {
  readonly waiting = new Map<string, (reply: Reply) => void>();
  readonly #child: ChildProcess;

  constructor(onEnd: () => void) {
    this.#child = fork(packagePath('dist', 'launcher.worker.js'), {
      cwd: '/',
      env: {},
      // It must stay small, and optimising its code costs more than it saves.
      execArgv: ['--max-semi-space-size=2', '--no-opt'],
      serialization: 'advanced',
      // Ctrl-C is for us to act on: files may have to be put back after it.
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const end = (): void => {
      onEnd();
      const error = { code: 'cannot-start', message: 'The process that starts git has ended.', hint: 'Try again.' };
      for (const [mark, settle] of this.waiting) settle({ mark, error });
    };
    this.#child.on('message', (reply: Reply) => this.waiting.get(reply.mark)?.(reply));
    this.#child.on('error', end).on('disconnect', end).unref();
  }

  async run(launch: Launch, interrupt: AbortSignal | undefined): Promise<Reply> {
    const stop = (): void => void this.#child.send(launch.mark satisfies Request);
    interrupt?.addEventListener('abort', stop);
    this.#child.channel?.ref();
    const reply = await new Promise<Reply>((settle) => {
      this.waiting.set(launch.mark, settle);
      this.#child.send(launch satisfies Request);
    });
    interrupt?.removeEventListener('abort', stop);
    this.waiting.delete(launch.mark);
    if (this.waiting.size === 0) this.#child.channel?.unref();
    return reply;
  }
}

const running = new Set<Launcher>();

function leastBusy(): Launcher {
  const [best] = [...running].sort((one, other) => one.waiting.size - other.waiting.size);
  const isFull = running.size >= Math.min(availableParallelism(), MOST_LAUNCHERS);
  if (best && (isFull || best.waiting.size === 0)) return best;
  const fresh: Launcher = new Launcher(() => running.delete(fresh));
  running.add(fresh);
  return fresh;
}

/**
 * Starting a program stops this whole process while it is copied, for longer the larger it is. With many runs in one
 * process that is what limits them, so whoever starts those sets `inUse`.
 */
export const launchers = {
  inUse: false,

  async run(launch: Launch, interrupt: AbortSignal | undefined): Promise<ExecResult> {
    if (interrupt?.aborted) throw interruption();
    const reply = await leastBusy().run(launch, interrupt);
    if (interrupt?.aborted) throw interruption();
    if ('result' in reply) return { ...reply.result, stdout: reply.result.stdoutBytes.toString() };
    throw new FixbookError(reply.error.code, reply.error.message, { hint: reply.error.hint });
  },
};
