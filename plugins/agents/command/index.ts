import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineAgent, isMap, jsonIn, mapsIn, textAt } from '../../../sdk/index.js';

/** EX_TEMPFAIL in sysexits.h. */
const TRY_LATER = 75;

/** Any program: the prompt on its stdin, the request in a file, and a reply as the last line of its stdout. */
export const command = defineAgent({
  name: 'command',
  hints: {
    install: 'Set agent.command in .fixbook/config.yaml to a program and its arguments, such as [node, my-agent.mjs]',
  },
  takesSchema: 'any',
  env({ mode, task, tier, model, schema, web, scratch }) {
    const file = join(scratch, 'request.json');
    writeFileSync(file, JSON.stringify({ version: 1, mode, task, tier, model, reply_schema: schema, web }));
    return { FIXBOOK_REQUEST: file };
  },
  readOutput(text, { exitCode, timedOut }) {
    if (exitCode === TRY_LATER && !timedOut) return 'unavailable';
    const lastLine = text.lastIndexOf('\n') + 1;
    const reply = jsonIn(text.slice(lastLine));
    if (!isMap(reply)) return { summary: text };
    const calls = Array.isArray(reply.tool_calls) ? mapsIn(reply.tool_calls) : [];
    return {
      summary: typeof reply.summary === 'string' ? reply.summary : text.slice(0, lastLine).trimEnd(),
      reply,
      toolCalls: calls.flatMap(({ tool, path, operation }) =>
        typeof tool === 'string' ? { tool, path: textAt(path), operation: textAt(operation) } : [],
      ),
      costUsd: reply.cost_usd,
    };
  },
});
