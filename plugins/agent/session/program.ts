import { stripVTControlCharacters } from 'node:util';
import {
  type Exec,
  type ExecOptions,
  type ExecResult,
  FixbookError,
  formatDuration,
  Pause,
} from '../../../sdk/index.js';
import { type AgentAnswer, UNAVAILABLE } from '../adapter.js';
import { shorten } from '../result.js';
import { NO_SANDBOX } from '../sandbox/bubblewrap.js';
import type { AgentSettings } from '../settings.js';

const LAST_LINES = 5;

export interface Program {
  /** What is run unless `agent.command` is set. */
  readonly name?: string;
  /** The remedy when it cannot be started. */
  readonly hint: string;
}

/** Runs the agent's program with the adapter's arguments, and then the user's. */
export async function runProgram(
  { name, hint }: Program,
  ownArgs: readonly string[],
  { use, command, args }: AgentSettings,
  exec: Exec,
  options: ExecOptions,
): Promise<ExecResult> {
  const start = command ?? (name && [name]);
  if (!start) throw new FixbookError('bad-config', `agent.use is "${use}", but agent.command is not set.`, { hint });
  try {
    return await exec([...start, ...ownArgs, ...args].map(String), options);
  } catch (cause) {
    if (!(cause instanceof FixbookError) || cause.code === NO_SANDBOX) throw cause;
    throw new FixbookError(cause.code, `${command ? 'agent.command' : 'agent.use'}: ${cause.message}`, { hint, cause });
  }
}

/** `remedy` leads up to "run: fixbook resume". `costUsd` is what the call had cost by then. */
export function unavailable(why: string, remedy: string, runId: string, costUsd: number | null = null): Pause {
  const details = costUsd ? { cost_usd: costUsd } : undefined;
  return new Pause(UNAVAILABLE, `${why}\n${remedy} run: fixbook resume ${runId}`, { details });
}

export function failureOf(ended: ExecResult, timeoutMs: number): Pick<AgentAnswer, 'failure' | 'detail'> {
  if (ended.ok) return { failure: null, detail: '' };
  if (ended.timedOut)
    return { failure: 'timeout', detail: `The agent was stopped after ${formatDuration(timeoutMs)}.` };
  const how = ended.exitCode === null ? 'was ended by a signal' : `exited with ${ended.exitCode}`;
  return { failure: 'exit', detail: `The agent ${how}.${lastWords(ended.stderr.trim() || ended.stdout)}` };
}

/** The end of some output, on lines of its own. */
export function lastWords(output: string): string {
  return shorten(`\n${plain(output).split('\n').slice(-LAST_LINES).join('\n')}`.trimEnd(), 800);
}

export function plain(output: string): string {
  return stripVTControlCharacters(output).replaceAll('\r\n', '\n').trim();
}
