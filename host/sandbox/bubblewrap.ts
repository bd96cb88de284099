import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Exec, ExecOptions, ExecResult } from '../../engine/actions/exec.js';
import { groupBy } from '../../engine/data/group-by.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { SYSTEM_SHELL } from '../shell.js';
import { bytesOf, mountsOf, type Sandbox } from './mounts.js';

const NOT_FOUND = 127;
/** bubblewrap takes 9,000 arguments, and a mount is three. The rest is left for the program's own. */
const MOST_MOUNTS = 2900;

/**
 * The mounts go in a file, since there may be thousands and a name need not be UTF-8. Neither `--die-with-parent` nor
 * `--new-session` is given: the first would kill an agent that was only asked to stop, and `exec` has done the second.
 */
const LAUNCHER = 'exec bwrap --args 3 --json-status-fd 4 -- "$@" 3<"$0/args" 4>"$0/status"';

/** Other processes are hidden because /proc leads to their view of the files. */
const ISOLATION = '--unshare-user --unshare-pid --unshare-ipc --ro-bind / / --dev /dev --proc /proc'.split(' ');
/** Root could otherwise mount things writable. It keeps what an agent needs to make its own sandbox, as Codex does. */
const CAPABILITIES = ['--cap-drop', 'ALL', ...(process.getuid?.() === 0 ? ['--cap-add', 'CAP_SETFCAP'] : [])];

/** Runs a program in a sandbox, through an `exec` that has none. */
export async function runConfined(
  exec: Exec,
  argv: readonly string[],
  sandbox: Sandbox,
  options: ExecOptions,
): Promise<ExecResult> {
  if (process.platform !== 'linux') throw noSandbox(`it needs Linux, and this is ${process.platform}.`);
  const mounts = mountsOf(sandbox);
  if (mounts.size > MOST_MOUNTS) throw tooMany([...mounts.keys()]);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fixbook-sandbox-')));
  try {
    // A file may be gone by the time that it is mounted.
    const binds = [...mounts].flatMap(([path, writable]) => [writable ? '--bind-try' : '--ro-bind-try', path, path]);
    // Inside, the folder is an empty one in memory, which goes with the last process.
    const args = [...ISOLATION, ...CAPABILITIES, ...binds, '--tmpfs', bytesOf(folder)];
    writeFileSync(join(folder, 'args'), `${args.join('\0')}\0`, 'latin1');
    const env = { ...options.env, TMPDIR: folder, TMP: folder, TEMP: folder };
    const ended = await exec([SYSTEM_SHELL, '-c', LAUNCHER, folder, ...argv], { ...options, env });
    // bubblewrap notes an exit code only for a program that it started.
    const gaveUp = ended.exitCode && !readFileSync(join(folder, 'status'), 'utf8').includes('"exit-code"');
    if (gaveUp) throw whyNotStarted(argv[0] ?? '', ended);
    return ended;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function noSandbox(why: string, hint?: string): FixbookError {
  return new FixbookError('no-sandbox', `No sandbox can be made: ${why}`, { hint });
}

function tooMany(paths: readonly string[]): FixbookError {
  const [fullest = '', inIt = []] =
    [...groupBy(paths, dirname)].sort(([, one], [, other]) => other.length - one.length)[0] ?? [];
  return noSandbox(
    `the ignored and protected files need ${paths.length} mounts, and bubblewrap takes ${MOST_MOUNTS}.`,
    `A whole folder needs only one: ignore or protect folders, or remove build products. ${Buffer.from(fullest, 'latin1')} has ${inIt.length}.`,
  );
}

function whyNotStarted(program: string, { exitCode, stderr }: ExecResult): FixbookError {
  if (exitCode === NOT_FOUND) {
    return noSandbox('bubblewrap (bwrap) is not on PATH.', 'Install it, as with `apt install bubblewrap`.');
  }
  const said = stderr.trim().split('\n').at(-1) || `bwrap exited with ${exitCode}.`;
  const reason = /^bwrap: execvp .*: (.*)$/.exec(said)?.[1];
  if (reason?.startsWith('No such file')) return new FixbookError('missing-tool', `"${program}" was not found.`);
  if (reason) return new FixbookError('cannot-start', `"${program}" could not be started: ${reason}`);
  return noSandbox(said, 'bubblewrap needs user namespaces, which a container or AppArmor may forbid.');
}
