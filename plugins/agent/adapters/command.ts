import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { Pause } from '../../../engine/actions/pause.js';
import { formatDuration } from '../../../engine/data/duration.js';
import { isMap, type Json, type JsonMap } from '../../../engine/data/json.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import type { ExecResult } from '../../../engine/process/exec.js';
import { contains } from '../../file/path-guard.js';
import { type Adapter, type AgentAnswer, UNAVAILABLE } from '../adapter.js';
import { shorten } from '../result.js';
import type { ToolCall } from '../schemas.js';

/** EX_TEMPFAIL in sysexits.h. */
const TRY_LATER = 75;
const LAST_LINES = 5;
const HINT = 'Set agent.command in .fixbook/config.yaml to a program and its arguments, such as [node, my-agent.mjs].';

/** Any program: the prompt on its stdin, the request in a file, and a reply as the last line of its stdout. */
export const commandAdapter: Adapter = async (request, { command }, { root, runDirectory, runId, exec }) => {
  if (!command)
    throw new FixbookError('bad-config', 'agent.use is "command", but agent.command is not set.', { hint: HINT });
  const { mode, task, tier, model, replySchema = null, web, prompt, timeoutMs } = request;
  const folder = mkdtempSync(join(runDirectory, 'agent-'));
  const requestFile = join(folder, 'request.json');
  let ended: ExecResult;
  try {
    writeFileSync(requestFile, JSON.stringify({ version: 1, mode, task, tier, model, reply_schema: replySchema, web }));
    ended = await exec(command.map(String), { stdin: prompt, timeoutMs, env: { FIXBOOK_REQUEST: requestFile } });
  } catch (cause) {
    if (!(cause instanceof FixbookError)) throw cause;
    throw new FixbookError(cause.code, `agent.command: ${cause.message}`, { hint: HINT, cause });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  if (ended.exitCode === TRY_LATER && !ended.timedOut) {
    const message = `The agent is unavailable.${lastWords(ended)}\nWhen it is back, run: fixbook resume ${runId}`;
    throw new Pause(UNAVAILABLE, message);
  }
  return { ...failureOf(ended, timeoutMs), ...readOutput(ended.stdout, root) };
};

function failureOf(ended: ExecResult, timeoutMs: number): Pick<AgentAnswer, 'failure' | 'detail'> {
  if (ended.ok) return { failure: null, detail: '' };
  if (ended.timedOut)
    return { failure: 'timeout', detail: `The agent was stopped after ${formatDuration(timeoutMs)}.` };
  const how = ended.exitCode === null ? 'was ended by a signal' : `exited with ${ended.exitCode}`;
  return { failure: 'exit', detail: `The agent ${how}.${lastWords(ended)}` };
}

function lastWords({ stdout, stderr }: ExecResult): string {
  const lines = plain(stderr.trim() || stdout).split('\n');
  return shorten(`\n${lines.slice(-LAST_LINES).join('\n')}`.trimEnd(), 800);
}

function readOutput(stdout: string, root: string): Omit<AgentAnswer, 'failure' | 'detail'> {
  const text = plain(stdout);
  const lastLine = text.lastIndexOf('\n') + 1;
  const reply = parseMap(text.slice(lastLine));
  if (!reply) return { summary: text, reply, toolCalls: [], costUsd: null };
  const { summary, tool_calls: calls, cost_usd: cost } = reply;
  return {
    summary: typeof summary === 'string' ? summary : text.slice(0, lastLine).trimEnd(),
    reply,
    toolCalls: Array.isArray(calls) ? calls.flatMap((call) => toolCallOf(call, root)) : [],
    costUsd: typeof cost === 'number' && Number.isFinite(cost) && cost >= 0 ? cost : null,
  };
}

function toolCallOf(call: Json, root: string): ToolCall[] {
  if (!isMap(call) || typeof call.tool !== 'string') return [];
  const path = typeof call.path === 'string' ? call.path : '';
  const operation = typeof call.operation === 'string' ? call.operation : '';
  return [{ tool: call.tool, path: isAbsolute(path) && contains(root, path) ? relative(root, path) : path, operation }];
}

function plain(output: string): string {
  return stripVTControlCharacters(output).replaceAll('\r\n', '\n').trim();
}

function parseMap(line: string): JsonMap | null {
  try {
    const value: unknown = JSON.parse(line);
    return isMap(value) ? value : null;
  } catch {
    return null;
  }
}
