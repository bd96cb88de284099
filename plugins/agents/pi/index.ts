import {
  type AgentToolCall,
  defineAgent,
  isMap,
  type JsonMap,
  mapsIn,
  numberAt,
  own,
  type Transcript,
  textAt,
} from '../../../sdk/index.js';

const OPERATIONS: Record<string, AgentToolCall['operation']> = {
  read: 'read',
  edit: 'edit',
  write: 'edit',
  grep: 'search',
  find: 'search',
  ls: 'search',
  bash: 'execute',
};

export const pi = defineAgent({
  name: 'pi',
  program: 'pi',
  hints: {
    install: 'Install it (npm install --global @earendil-works/pi-coding-agent)',
    login: "Log in with /login in `pi` or set your provider's key",
  },
  ownPaths: () => [`${process.env.PI_CODING_AGENT_DIR || '~/.pi/agent'}/`],
  webSearch: false,
  reportsEveryCall: true,
  args: ({ mode, model }) => [
    ...['--print', '--mode', 'json', '--no-session'],
    ...(mode === 'ask' ? ['--tools', 'read,grep,find,ls'] : []),
    ...(model ? ['--model', model] : []),
  ],
  readEvent(event, transcript) {
    // Other events repeat each message, and its cost with it.
    if (event.type === 'message_end' && isMap(event.message) && event.message.role === 'assistant') {
      readMessage(event.message, transcript);
    } else if (event.type === 'auto_retry_start') {
      transcript.failed(textAt(event.errorMessage), numberAt(event, 'delayMs'));
    } else if (event.type === 'tool_execution_start') {
      const tool = textAt(event.toolName);
      const call = { tool, path: textAt(event, 'args', 'path'), input: event.args };
      transcript.called(textAt(event.toolCallId), { ...call, operation: own(OPERATIONS, tool) ?? 'other' });
    }
  },
});

function readMessage({ content, usage, stopReason, errorMessage }: JsonMap, transcript: Transcript): void {
  // Pi gives 0 for a model whose prices it does not know.
  const cost = numberAt(usage, 'cost', 'total');
  if (cost > 0) transcript.cost((transcript.costUsd ?? 0) + cost);
  if (stopReason === 'error' || stopReason === 'aborted') {
    transcript.failed(textAt(errorMessage) || stopReason);
    return;
  }
  const texts = mapsIn(content).filter(({ type }) => type === 'text');
  transcript.said(texts.map(({ text }) => textAt(text)).join('\n'));
  if (stopReason !== 'toolUse') transcript.finish();
}
