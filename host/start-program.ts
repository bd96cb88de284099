import { type StdioOptions, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { ExecOptions } from '../engine/actions/exec.js';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { unlessItFails } from '../engine/errors/unless-it-fails.js';

/** A program to run, as plain data. `env` is its whole environment, and holds `mark`. */
export interface Launch extends Pick<ExecOptions, 'env' | 'stdin' | 'timeoutMs' | 'maxOutput' | 'oneOfMany'> {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly mark: string;
}

export interface Started {
  /** Also its process group, which catches descendants that empty their environment. */
  readonly pid: number;
  readonly stdin: Writable | null;
  readonly stdout: Readable;
  readonly stderr: Readable;
  readonly exited: Promise<number | null>;
  /** Its pipes have closed too. */
  readonly closed: PromiseLike<unknown>;
}

/** `use` is called at once, before any output can be missed. */
export async function startProgram<Result>(
  launch: Launch,
  keepInputOpen: boolean,
  use: (started: Started) => Promise<Result>,
): Promise<Result> {
  const { argv, cwd, env, stdin } = launch;
  const [program = '', ...args] = argv;
  if (argv.some((word) => word.includes('\0'))) {
    throw cannotStart(launch, { originalMessage: 'an argument holds a NUL character' });
  }
  const bare = launch.oneOfMany ? startBare(launch) : undefined;
  if (bare) return use(bare);

  // execa is slow to import, and many commands never start a process.
  const { execa } = await import('execa');
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    ...(stdin === undefined ? { stdin: keepInputOpen ? 'pipe' : 'ignore' } : { input: stdin }),
    detached: true,
    buffer: false,
    reject: false,
  });
  if (child.pid === undefined) throw cannotStart(launch, await child);
  const exited = new Promise<number | null>((done) => child.once('exit', done));
  return use({ pid: child.pid, stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited, closed: child });
}

/** For git's plumbing, where execa's own work costs as much as the command. One that does not start is left to execa, to say why. */
function startBare({ argv: [program = '', ...args], cwd, env, stdin }: Launch): Started | undefined {
  const stdio: StdioOptions = [stdin ? 'pipe' : 'ignore', 'pipe', 'pipe'];
  const child = unlessItFails(() => spawn(program, args, { cwd, env, detached: true, stdio }));
  if (!child) return undefined;
  const { pid, stdout, stderr } = child.on('error', () => {});
  if (pid === undefined || !stdout || !stderr) return undefined;
  // A program may end without reading its input.
  child.stdin?.on('error', () => {}).end(stdin);
  const exited = new Promise<number | null>((done) => child.once('exit', done));
  return { pid, stdin: null, stdout, stderr, exited, closed: new Promise((done) => child.once('close', done)) };
}

/** Names what is largest, and never quotes it: it may be a secret. */
function tooLarge({ argv, env = {} }: Launch): FixbookError {
  const sized = (name: string, text = '') => ({ name, size: Buffer.byteLength(text) });
  const parts = [
    ...argv.map((word, index) => sized(`argument ${index}`, word)),
    ...Object.entries(env).map(([name, value]) => sized(`the variable ${name}`, value)),
  ];
  const largest = parts.reduce((most, part) => (part.size > most.size ? part : most));
  const total = parts.reduce((sum, { size }) => sum + size, 0);
  const cause = `its arguments and environment are too large for the system, at ${total} bytes`;
  const message = `"${argv[0]}" could not be started: ${cause}. The largest is ${largest.name}, with ${largest.size}.`;
  return new FixbookError('cannot-start', message, { hint: 'Pass long text through stdin or a file.' });
}

/** What the system lacked, where the program itself is not at fault. */
const SHORTAGES: Readonly<Record<string, string>> = {
  ENOMEM: 'There is not enough memory. Raise the limit, or close other programs.',
  EAGAIN: 'There are too many processes. Raise `ulimit -u`, or end some.',
  EMFILE: 'Too many files are open. Raise `ulimit -n`.',
};

function cannotStart(launch: Launch, failure: { code?: string; originalMessage?: string }): FixbookError {
  if (failure.code === 'E2BIG') return tooLarge(launch);
  const [program] = launch.argv;
  const reason = failure.originalMessage?.split('\n')[0] ?? 'no reason given';
  if (failure.code === 'ENOENT' && !reason.includes('"cwd"')) {
    return new FixbookError('missing-tool', `"${program}" was not found.`, { hint: 'Install it, or put it on PATH.' });
  }
  return new FixbookError('cannot-start', `"${program}" could not be started: ${reason}`, {
    hint: SHORTAGES[failure.code ?? ''] ?? 'Check that it is an executable program, and that its folder exists.',
  });
}
