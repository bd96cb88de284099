import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';
import type { JsonMap } from '../../engine/data/json.js';
import { Secrets } from '../../engine/data/secrets.js';
import type { RunEvent } from '../../runtime/run-event.js';
import { failureResult } from '../../runtime/run-result.js';
import type { Pages } from './pages.js';
import { nextStep } from './resume-tool.js';
import type { Tool } from './tool.js';

/** Clients give up on a request that is silent for a minute, and one step can take far longer. */
const HEARTBEAT_MS = 10_000;

/** One call, with its progress. Cancelling it is Ctrl-C: the step's processes are ended and the run pauses. */
export async function callTool(
  tool: Tool,
  given: JsonMap,
  { mcpReq }: ServerContext,
  pages: Pages,
): Promise<CallToolResult> {
  const { signal, notify, _meta: { progressToken } = {} } = mcpReq;
  const secrets = new Secrets();
  let progress = 0;
  let latest = tool.name;
  const report = (line: string): void => {
    latest = line;
    if (progressToken === undefined || signal.aborted) return;
    const params = { progressToken, progress: ++progress, message: line };
    // A client that has gone cannot be told.
    notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const notices: string[] = [];
  const onEvent = (event: RunEvent): void => {
    if (event.type === 'notice') notices.push(event.message);
    for (const line of linesOf(event)) report(line);
  };

  const heartbeat = setInterval(() => report(latest), HEARTBEAT_MS);
  const result = await tool.call(given, { signal, onEvent }).catch((error) => failureResult(error, null, null));
  clearInterval(heartbeat);

  // A notice may be the only word of how to get overwritten work back, and not every client shows progress.
  const answer = { ...result, next: nextStep(result), notices: notices.length > 0 ? notices : undefined };
  const text = JSON.stringify(answer, (_key, value) => (typeof value === 'string' ? secrets.hide(value) : value));
  return answerWith(pages.first(JSON.parse(text)), result.exit === 2);
}

export function readMore({ cursor }: JsonMap, pages: Pages): CallToolResult {
  try {
    return answerWith(pages.next(String(cursor)), false);
  } catch (error) {
    return answerWith({ ...failureResult(error, null, null) }, true);
  }
}

function answerWith(structuredContent: Record<string, unknown>, isError: boolean): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent, isError };
}

function linesOf(event: RunEvent): readonly string[] {
  if (event.type === 'start') return event.run === null ? [] : [`Started run ${event.run}.`];
  if (event.type === 'action') return event.doing ? [event.doing] : [];
  return event.type === 'spend' ? [] : [event.message];
}
