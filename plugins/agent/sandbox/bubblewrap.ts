import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Exec, type ExecResult, FixbookError } from '../../../sdk/index.js';
import { toBytes } from '../../../workspace/git/byte-path.js';
import { joinFields } from '../../../workspace/git/git-command.js';
import type { Mount } from './mounts.js';

export const NO_SANDBOX = 'no-sandbox';

const WITHOUT = 'To run the agent unconfined, set agent.sandbox to false in .fixbook/config.yaml.';
const NOT_FOUND = 127;
const PROBE_TIMEOUT_MS = 60_000;

/**
 * The mounts go in a file, since there may be thousands and a name need not be UTF-8. Neither `--die-with-parent` nor
 * `--new-session` is given: the first would kill an agent that was only asked to stop, and `exec` has done the second.
 */
const LAUNCHER = 'exec bwrap --args 3 --json-status-fd 4 -- "$@" 3<"$0/args" 4>"$0/status"';

/** Other processes are hidden because /proc leads to their view of the files. */
const ISOLATION = '--unshare-user --unshare-pid --unshare-ipc --ro-bind / / --dev /dev --proc /proc'.split(' ');
/** Root could otherwise mount things writable. It keeps what an agent needs to make its own sandbox, as Codex does. */
const CAPABILITIES = ['--cap-drop', 'ALL', ...(process.getuid?.() === 0 ? ['--cap-add', 'CAP_SETFCAP'] : [])];

/** An `Exec` whose programs can write only to the writable `mounts`, and to a temporary folder of their own. */
export function bubblewrapped(exec: Exec, mounts: readonly Mount[]): Exec {
  return async (argv, options = {}) => {
    if (process.platform !== 'linux') throw noSandbox(`it needs Linux, and this is ${process.platform}.`, WITHOUT);
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'fixbook-sandbox-')));
    try {
      // Inside, the folder is an empty one in memory, which goes with the last process.
      const args = [...ISOLATION, ...CAPABILITIES, ...mounts.flatMap(flagsOf), '--tmpfs', toBytes(folder)];
      writeFileSync(join(folder, 'args'), joinFields(args));
      const env = { ...options.env, TMPDIR: folder, TMP: folder, TEMP: folder };
      const ended = await exec(['/bin/sh', '-c', LAUNCHER, folder, ...argv], { ...options, env });
      // bubblewrap notes an exit code only for a program that it started.
      const gaveUp = ended.exitCode && !readFileSync(join(folder, 'status'), 'utf8').includes('"exit-code"');
      if (gaveUp) throw whyNotStarted(argv[0] ?? '', ended);
      return ended;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}

/** Throws unless this machine can make a sandbox. */
export async function requireBubblewrap(exec: Exec): Promise<void> {
  const { ok } = await bubblewrapped(exec, [])(['/bin/sh', '-c', ':'], { timeoutMs: PROBE_TIMEOUT_MS });
  if (!ok) throw noSandbox('an empty command failed in it.', `Check that bubblewrap works. ${WITHOUT}`);
}

export function noSandbox(why: string, hint: string): FixbookError {
  return new FixbookError(NO_SANDBOX, `agent.sandbox is on, but no sandbox can be made: ${why}`, { hint });
}

/** A file may be gone by the time that it is mounted. */
function flagsOf({ path, isWritable }: Mount): string[] {
  return [isWritable ? '--bind-try' : '--ro-bind-try', path, path];
}

function whyNotStarted(program: string, { exitCode, stderr }: ExecResult): FixbookError {
  if (exitCode === NOT_FOUND) {
    return noSandbox(
      'bubblewrap (bwrap) is not on PATH.',
      `Install it, as with \`apt install bubblewrap\`. ${WITHOUT}`,
    );
  }
  const said = stderr.trim().split('\n').at(-1) || `bwrap exited with ${exitCode}.`;
  const reason = /^bwrap: execvp .*: (.*)$/.exec(said)?.[1];
  if (reason?.startsWith('No such file')) return new FixbookError('missing-tool', `"${program}" was not found.`);
  if (reason) return new FixbookError('cannot-start', `"${program}" could not be started: ${reason}`);
  return noSandbox(said, `bubblewrap needs user namespaces, which a container or AppArmor may forbid. ${WITHOUT}`);
}
