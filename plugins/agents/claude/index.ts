import {
  type AgentCall,
  type AgentToolCall,
  defineAgent,
  isMap,
  type JsonMap,
  mapsIn,
  numberAt,
  own,
  type Transcript,
  textAt,
  valueAt,
} from '../../../sdk/index.js';

const READING_TOOLS = ['Read', 'Grep', 'Glob'];
const WEB_TOOLS = ['WebSearch', 'WebFetch'];
/** How `--json-schema` delivers the reply. It is not the agent's work. */
const REPLY_TOOL = 'StructuredOutput';
const OPERATIONS: Record<string, AgentToolCall['operation']> = {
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

export const claude = defineAgent({
  name: 'claude',
  program: 'claude',
  hints: {
    install: 'Install it (npm install --global @anthropic-ai/claude-code)',
    login: 'Log in with `claude auth login` or set ANTHROPIC_API_KEY',
  },
  ownPaths: () =>
    process.env.CLAUDE_CONFIG_DIR ? [`${process.env.CLAUDE_CONFIG_DIR}/`] : ['~/.claude/', '~/.claude.json'],
  // Its own aliases, which follow its releases.
  models: { standard: 'sonnet', strong: 'opus' },
  webSearch: true,
  takesSchema: 'plain',
  reportsEveryCall: true,
  args,
  readEvent(event, transcript) {
    if (event.type === 'assistant') readMessage(event, transcript);
    else if (event.type === 'result') readResult(event, transcript);
    else if (event.subtype === 'api_retry') {
      const error = `${event.error_status ?? 'connection error'} (${textAt(event.error)})`;
      transcript.failed(error, numberAt(event, 'retry_delay_ms'));
    }
  },
});

function args({ mode, model, web, schema, runDirectory }: AgentCall): string[] {
  const webTools = web ? WEB_TOOLS : [];
  return [
    ...['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
    ...['--permission-mode', mode === 'edit' ? 'acceptEdits' : 'dontAsk'],
    ...(mode === 'ask' ? ['--tools', [...READING_TOOLS, ...webTools].join(',')] : []),
    // A prompt may point to a file of the run's, which can lie outside the folder that the agent works in.
    ...['--allowedTools', `Read(/${runDirectory}/**)`, ...webTools],
    ...(web ? [] : ['--disallowedTools', ...WEB_TOOLS]),
    ...(model ? ['--model', model] : []),
    ...(schema ? ['--json-schema', JSON.stringify(schema)] : []),
  ];
}

function readMessage({ message, error, parent_tool_use_id: subagent }: JsonMap, transcript: Transcript): void {
  for (const { type, text, id, name, input } of mapsIn(valueAt(message, 'content'))) {
    // An error of the API's comes dressed as a message of the model's.
    if (type === 'text' && error) transcript.failed(`${textAt(text)} (${textAt(error)})`);
    else if (type === 'text') transcript.said(subagent ? '' : textAt(text));
    else if (type === 'tool_use' && name !== REPLY_TOOL) {
      const tool = textAt(name);
      const operation = own(OPERATIONS, tool) ?? 'other';
      transcript.called(textAt(id), {
        tool,
        path: textAt(input, 'file_path') || textAt(input, 'notebook_path') || textAt(input, 'path'),
        operation,
        input: valueAt(input, 'command') ?? input,
      });
    }
  }
}

function readResult(event: JsonMap, transcript: Transcript): void {
  transcript.cost(event.total_cost_usd);
  for (const { tool_use_id } of mapsIn(event.permission_denials)) transcript.wasRefused(textAt(tool_use_id));
  if (isMap(event.structured_output)) transcript.replied(event.structured_output);
  // With only the reply missing, the work is done and the reply can be asked for again.
  if (!event.is_error || event.subtype === 'error_max_structured_output_retries') transcript.finish();
  else
    transcript.failed(transcript.error ?? (textAt(event.result) || [event.errors ?? event.subtype].flat().join('\n')));
}
