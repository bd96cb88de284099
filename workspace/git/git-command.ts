import type { Exec, ExecOptions, ExecResult } from '../../engine/actions/exec.js';
import { endOf } from '../../engine/data/cut-text.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import type { BytePath } from './byte-path.js';
import { lockBehind, outwait } from './held-locks.js';

type Environment = NonNullable<ExecOptions['env']>;

/** How to reach servers, where config lives and who the user is. The rest may be a calling hook's repository. */
const USERS_OWN =
  /^GIT_(SSH|SSL_|HTTP_|PROXY_|ASKPASS$|ALLOW_PROTOCOL$|EXEC_PATH$|LFS_|CONFIG_|(AUTHOR|COMMITTER)_(NAME|EMAIL)$)/;
const NO_BACKGROUND_WORK = ['-c', 'gc.auto=0', '-c', 'maintenance.auto=false', '-c', 'core.fsmonitor=false'];
const DETAIL_LENGTH = 2000;
/** Commands that take locks, and that can simply be given again when they could not get one. */
const REPEATABLE = /^(update-ref|symbolic-ref|branch|switch|checkout|reset|add|fetch|worktree|config)$/;

function withoutGitVariables(keep: RegExp): Environment {
  const names = Object.keys(process.env).filter((name) => name.startsWith('GIT_') && !keep.test(name));
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

/** Runs git in one place, with one environment. */
export class Git {
  private constructor(
    private readonly exec: Exec,
    private readonly cwd: string,
    private readonly env: Environment,
    private readonly flags: readonly string[],
  ) {}

  /** Git as the user has configured it, except that it never prompts, and reading writes nothing. */
  static forUser(exec: Exec, top: string): Git {
    const env = {
      ...withoutGitVariables(USERS_OWN),
      GIT_OPTIONAL_LOCKS: '0',
      GIT_EDITOR: ':',
      GIT_TERMINAL_PROMPT: '0',
      GCM_INTERACTIVE: 'never',
      SSH_ASKPASS_REQUIRE: 'never',
    };
    // With ignoreStat, git would take every entry that we stage to be up to date.
    return new Git(exec, top, env, NO_BACKGROUND_WORK).withConfig('core.ignoreStat=false');
  }

  /** Git with none of the user's configuration. */
  static isolated(exec: Exec, top: string): Git {
    const env = {
      ...withoutGitVariables(/^GIT_EXEC_PATH$/),
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      LC_ALL: 'C',
    };
    return new Git(exec, top, env, NO_BACKGROUND_WORK);
  }

  withEnvironment(env: Environment): Git {
    return new Git(this.exec, this.cwd, { ...this.env, ...env }, this.flags);
  }

  withConfig(...settings: string[]): Git {
    return new Git(this.exec, this.cwd, this.env, [...this.flags, ...settings.flatMap((setting) => ['-c', setting])]);
  }

  withIndex(file: string): Git {
    return this.withEnvironment({ GIT_INDEX_FILE: file });
  }

  in(folder: string): Git {
    return new Git(this.exec, folder, this.env, this.flags);
  }

  /** Runs another program, such as a hook, where and as git would be run. */
  program(argv: readonly string[], options: ExecOptions = {}): Promise<ExecResult> {
    return this.exec(argv, { cwd: this.cwd, env: this.env, ...options });
  }

  /** A failing exit is a result, unless someone else's lock is the cause: that is a wait, and then a pause. */
  async attempt(args: readonly string[], options: ExecOptions = {}): Promise<ExecResult> {
    const argv = ['git', ...this.flags, ...args];
    if (!REPEATABLE.test(args[0] ?? '')) return this.program(argv, { ...options, oneOfMany: true });
    const inEnglish = { ...options, env: { ...(options.env ?? this.env), LANGUAGE: 'C' }, oneOfMany: true };
    let result!: ExecResult;
    await outwait(async () => {
      result = await this.program(argv, inEnglish);
      return lockBehind(result, options.cwd ?? this.cwd);
    });
    return result;
  }

  async run(args: readonly string[], stdin?: Uint8Array | string): Promise<ExecResult> {
    const result = await this.attempt(args, { stdin, maxOutput: Number.POSITIVE_INFINITY });
    if (result.ok) return result;
    throw gitFailure(args, result);
  }

  async text(args: readonly string[], stdin?: Uint8Array | string): Promise<string> {
    return (await this.run(args, stdin)).stdout.trimEnd();
  }

  /** For commands that answer "there is none" with exit 1. */
  async optional(args: readonly string[]): Promise<string | null> {
    const result = await this.attempt(args);
    if (result.ok) return result.stdout.trimEnd();
    if (result.exitCode === 1) return null;
    throw gitFailure(args, result);
  }

  /** The fields of a `-z` listing. */
  async list(args: readonly string[]): Promise<BytePath[]> {
    return splitFields((await this.run(args)).stdoutBytes);
  }

  /** Gives `-z` records to a command, which is not run when there are none. */
  async feed(args: readonly string[], records: readonly BytePath[]): Promise<ExecResult | null> {
    return records.length > 0 ? this.run(args, joinFields(records)) : null;
  }
}

export const splitFields = (bytes: Buffer): BytePath[] => bytes.toString('latin1').split('\0').slice(0, -1);
export const joinFields = (fields: readonly BytePath[]): Buffer => Buffer.from(`${fields.join('\0')}\0`, 'latin1');

/** Splits `<facts>\t<path>`. The path may hold tabs of its own. */
export function splitRecord(record: string): [facts: string[], path: BytePath] {
  const tab = record.indexOf('\t');
  return [record.slice(0, tab).split(' '), record.slice(tab + 1)];
}

/** The end of what a command printed, which is where its reason for failing is. */
export function endOfOutput({ stdout, stderr }: ExecResult): string {
  return endOf(`${stdout}${stderr}`.trim(), DETAIL_LENGTH);
}

export function gitFailure(args: readonly string[], { stderr, exitCode }: ExecResult): FixbookError {
  const lines = stderr.trim().split('\n');
  const cause = lines.find((line) => /^(fatal|error):/.test(line)) ?? (lines.at(-1) || `exit ${exitCode}`);
  return new FixbookError('git-failed', `git ${args[0]} failed: ${cause}`, {
    hint: 'Mend what git reports (`git status` may say more), then try again.',
  });
}
