import { isMap, type JsonMap, own } from '../../../sdk/index.js';
import { eventStreamAdapter, type Invocation } from '../session/event-stream.js';
import { asAmount, asMap, asMaps, asText } from '../session/json-lines.js';
import type { Operation } from '../session/tool-call.js';
import type { Transcript } from '../session/transcript.js';

const READING_TOOLS = ['Read', 'Grep', 'Glob'];
const WEB_TOOLS = ['WebSearch', 'WebFetch'];
/** How `--json-schema` delivers the reply. It is not the agent's work. */
const REPLY_TOOL = 'StructuredOutput';
const OPERATIONS: Record<string, Operation> = {
  Read: 'read',
  Edit: 'edit',
  Write: 'edit',
  NotebookEdit: 'edit',
  Grep: 'search',
  Glob: 'search',
  Bash: 'execute',
  WebSearch: 'fetch',
  WebFetch: 'fetch',
};

export const claudeAdapter = eventStreamAdapter({
  name: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  login: 'Log in with `claude auth login` or set ANTHROPIC_API_KEY',
  schemaFlag: 'plain',
  args,
  read(event, transcript) {
    if (event.type === 'assistant') readMessage(event, transcript);
    else if (event.type === 'result') readResult(event, transcript);
    else if (event.subtype === 'api_retry') {
      const error = `${event.error_status ?? 'connection error'} (${asText(event.error)})`;
      transcript.failed(error, asAmount(event.retry_delay_ms) ?? 0);
    }
  },
});

function args({ mode, model, web, flagSchema, runDirectory }: Invocation): string[] {
  const webTools = web ? WEB_TOOLS : [];
  return [
    ...['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
    ...['--permission-mode', mode === 'edit' ? 'acceptEdits' : 'dontAsk'],
    ...(mode === 'ask' ? ['--tools', [...READING_TOOLS, ...webTools].join(',')] : []),
    // A prompt may point to a file of the run's, which can lie outside the folder that the agent works in.
    ...['--allowedTools', `Read(/${runDirectory}/**)`, ...webTools],
    ...(web ? [] : ['--disallowedTools', ...WEB_TOOLS]),
    ...(model ? ['--model', model] : []),
    ...(flagSchema ? ['--json-schema', JSON.stringify(flagSchema)] : []),
  ];
}

function readMessage({ message, error, parent_tool_use_id: subagent }: JsonMap, transcript: Transcript): void {
  for (const { type, text, id, name, input } of asMaps(asMap(message).content)) {
    // An error of the API's comes dressed as a message of the model's.
    if (type === 'text' && error) transcript.failed(`${asText(text)} (${asText(error)})`);
    else if (type === 'text') transcript.said(subagent ? '' : asText(text));
    else if (type === 'tool_use' && name !== REPLY_TOOL) {
      const { file_path, notebook_path, path, command } = asMap(input);
      const tool = asText(name);
      const operation = own(OPERATIONS, tool) ?? 'other';
      transcript.called(asText(id), {
        tool,
        path: asText(file_path ?? notebook_path ?? path),
        operation,
        input: command ?? input,
      });
    }
  }
}

function readResult(event: JsonMap, transcript: Transcript): void {
  transcript.costUsd = asAmount(event.total_cost_usd);
  for (const { tool_use_id } of asMaps(event.permission_denials)) transcript.wasRefused(asText(tool_use_id));
  if (isMap(event.structured_output)) transcript.reply = event.structured_output;
  // With only the reply missing, the work is done and the reply can be asked for again.
  if (!event.is_error || event.subtype === 'error_max_structured_output_retries') transcript.finish();
  else
    transcript.failed(transcript.error ?? (asText(event.result) || [event.errors ?? event.subtype].flat().join('\n')));
}
