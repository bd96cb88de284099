import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonMap } from '../../../sdk/index.js';
import { eventStreamAdapter, type Invocation } from '../session/event-stream.js';
import { asMap, asMaps, asText } from '../session/json-lines.js';
import type { Transcript } from '../session/transcript.js';

/** Codex reports tokens but no cost, and gives up by itself within seconds of a 401 or a 429. */
export const codexAdapter = eventStreamAdapter({
  name: 'codex',
  npmPackage: '@openai/codex',
  login: 'Log in with `codex login`',
  schemaFlag: 'strict',
  args,
  read({ type, item, message, error }, transcript) {
    if (type === 'item.started' || type === 'item.completed') readItem(asMap(item), transcript);
    else if (type === 'turn.completed') transcript.finish();
    else if (type === 'turn.failed') transcript.failed(asText(asMap(error).message));
    // These occur in good runs too, where the next item clears them.
    else if (type === 'error' && !transcript.finished) transcript.failed(asText(message));
  },
});

function args({ mode, model, web, flagSchema, scratch, isSandboxed }: Invocation): string[] {
  const schemaFile = join(scratch, 'reply.schema.json');
  if (flagSchema) writeFileSync(schemaFile, JSON.stringify(flagSchema));
  return [
    ...['exec', '--json', '--ephemeral', '--skip-git-repo-check'],
    ...['--sandbox', mode === 'edit' ? 'workspace-write' : 'read-only'],
    // Its own sandbox fails when it cannot write to a folder that it would open.
    ...(isSandboxed ? ['--config', 'sandbox_workspace_write.exclude_slash_tmp=true'] : []),
    ...['--config', `web_search="${web ? 'live' : 'disabled'}"`],
    ...(model ? ['--model', model] : []),
    ...(flagSchema ? ['--output-schema', schemaFile] : []),
    '-',
  ];
}

function readItem(item: JsonMap, transcript: Transcript): void {
  const id = asText(item.id);
  switch (item.type) {
    case 'agent_message':
      transcript.said(asText(item.text));
      break;
    case 'file_change':
      for (const [index, { path, kind }] of asMaps(item.changes).entries()) {
        const operation = kind === 'delete' ? 'delete' : 'edit';
        transcript.called(`${id} ${index}`, { tool: 'apply_patch', path: asText(path), operation, input: null });
        if (item.status === 'failed') transcript.wasRefused(`${id} ${index}`);
      }
      break;
    case 'command_execution':
      transcript.called(id, { tool: 'shell', path: '', operation: 'execute', input: item.command });
      if (item.status === 'declined') transcript.wasRefused(id);
      break;
    case 'web_search':
      transcript.called(id, { tool: 'web_search', path: '', operation: 'fetch', input: item.query });
      break;
    case 'mcp_tool_call':
      transcript.called(id, { tool: asText(item.tool), path: '', operation: 'other', input: item.arguments });
  }
}
