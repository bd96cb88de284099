import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ExecResult, isMap, type Json } from '../../../sdk/index.js';
import type { Adapter, AgentAnswer } from '../adapter.js';
import type { ToolCall } from '../schemas.js';
import { asAmount, asText, parseMap } from '../session/json-lines.js';
import { failureOf, lastWords, plain, runProgram, unavailable } from '../session/program.js';
import { fromProject } from '../session/tool-call.js';

/** EX_TEMPFAIL in sysexits.h. */
const TRY_LATER = 75;
const HINT = 'Set agent.command in .fixbook/config.yaml to a program and its arguments, such as [node, my-agent.mjs].';

/** Any program: the prompt on its stdin, the request in a file, and a reply as the last line of its stdout. */
export const commandAdapter: Adapter = async (request, settings, { root, runDirectory, runId, exec }) => {
  const { mode, task, tier, model, replySchema = null, web, prompt, timeoutMs } = request;
  const folder = mkdtempSync(join(runDirectory, 'agent-'));
  const requestFile = join(folder, 'request.json');
  let ended: ExecResult;
  try {
    writeFileSync(requestFile, JSON.stringify({ version: 1, mode, task, tier, model, reply_schema: replySchema, web }));
    const options = { stdin: prompt, timeoutMs, env: { FIXBOOK_REQUEST: requestFile } };
    ended = await runProgram({ hint: HINT }, [], settings, exec, options);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  if (ended.exitCode === TRY_LATER && !ended.timedOut) {
    const why = `The agent is unavailable.${lastWords(ended.stderr.trim() || ended.stdout)}`;
    throw unavailable(why, 'When it is back,', runId);
  }
  return { ...failureOf(ended, timeoutMs), ...readOutput(ended.stdout, root) };
};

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
    costUsd: asAmount(cost),
  };
}

function toolCallOf(call: Json, root: string): ToolCall[] {
  if (!isMap(call) || typeof call.tool !== 'string') return [];
  return [{ tool: call.tool, path: fromProject(root, asText(call.path)), operation: asText(call.operation) }];
}
