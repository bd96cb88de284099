import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type AgentCall,
  defineAgent,
  isMap,
  type JsonMap,
  mapsIn,
  type Transcript,
  textAt,
} from '../../../sdk/index.js';

/** Codex reports tokens but no cost, and gives up by itself within seconds of a 401 or a 429. */
export const codex = defineAgent({
  name: 'codex',
  program: 'codex',
  hints: { install: 'Install it (npm install --global @openai/codex)', login: 'Log in with `codex login`' },
  // Its own sandbox does not start without the second, wherever TMPDIR is.
  ownPaths: () => [`${process.env.CODEX_HOME || '~/.codex'}/`, `/tmp/codex-daemon-${process.getuid?.()}/`],
  webSearch: true,
  takesSchema: 'strict',
  reportsEveryCall: true,
  args,
  readEvent({ type, item, message, error }, transcript) {
    if ((type === 'item.started' || type === 'item.completed') && isMap(item)) readItem(item, transcript);
    else if (type === 'turn.completed') transcript.finish();
    else if (type === 'turn.failed') transcript.failed(textAt(error, 'message'));
    // These occur in good runs too, where the next item clears them.
    else if (type === 'error' && !transcript.finished) transcript.failed(textAt(message));
  },
});

function args({ mode, model, web, schema, scratch, isSandboxed }: AgentCall): string[] {
  const schemaFile = join(scratch, 'reply.schema.json');
  if (schema) writeFileSync(schemaFile, JSON.stringify(schema));
  return [
    ...['exec', '--json', '--ephemeral', '--skip-git-repo-check'],
    ...['--sandbox', mode === 'edit' ? 'workspace-write' : 'read-only'],
    // Its own sandbox fails when it cannot write to a folder that it would open.
    ...(isSandboxed ? ['--config', 'sandbox_workspace_write.exclude_slash_tmp=true'] : []),
    ...['--config', `web_search="${web ? 'live' : 'disabled'}"`],
    ...(model ? ['--model', model] : []),
    ...(schema ? ['--output-schema', schemaFile] : []),
    '-',
  ];
}

function readItem(item: JsonMap, transcript: Transcript): void {
  const id = textAt(item.id);
  switch (item.type) {
    case 'agent_message':
      transcript.said(textAt(item.text));
      break;
    case 'file_change':
      for (const [index, { path, kind }] of mapsIn(item.changes).entries()) {
        const operation = kind === 'delete' ? 'delete' : 'edit';
        transcript.called(`${id} ${index}`, { tool: 'apply_patch', path: textAt(path), operation, input: null });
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
      transcript.called(id, { tool: textAt(item.tool), path: '', operation: 'other', input: item.arguments });
  }
}
