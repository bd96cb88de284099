import { stripVTControlCharacters } from 'node:util';
import { type ExecResult, formatDuration, Pause } from '../../../sdk/index.js';
import { type AgentAnswer, UNAVAILABLE } from '../request.js';
import { shorten } from '../result.js';

const LAST_LINES = 5;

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
