import { type JsonMap, own } from '../../../sdk/index.js';
import { eventStreamAdapter } from '../session/event-stream.js';
import { asAmount, asMap, asMaps, asText } from '../session/json-lines.js';
import type { Operation } from '../session/tool-call.js';
import type { Transcript } from '../session/transcript.js';

const OPERATIONS: Record<string, Operation> = {
  read: 'read',
  edit: 'edit',
  write: 'edit',
  grep: 'search',
  find: 'search',
  ls: 'search',
  bash: 'execute',
};

export const piAdapter = eventStreamAdapter({
  name: 'pi',
  npmPackage: '@earendil-works/pi-coding-agent',
  login: "Log in with /login in `pi` or set your provider's key",
  args: ({ mode, model }) => [
    ...['--print', '--mode', 'json', '--no-session'],
    ...(mode === 'ask' ? ['--tools', 'read,grep,find,ls'] : []),
    ...(model ? ['--model', model] : []),
  ],
  read(event, transcript) {
    // Other events repeat each message, and its cost with it.
    if (event.type === 'message_end' && asMap(event.message).role === 'assistant') {
      readMessage(asMap(event.message), transcript);
    } else if (event.type === 'auto_retry_start') {
      transcript.failed(asText(event.errorMessage), asAmount(event.delayMs) ?? 0);
    } else if (event.type === 'tool_execution_start') {
      const tool = asText(event.toolName);
      const call = { tool, path: asText(asMap(event.args).path), input: event.args };
      transcript.called(asText(event.toolCallId), { ...call, operation: own(OPERATIONS, tool) ?? 'other' });
    }
  },
});

function readMessage({ content, usage, stopReason, errorMessage }: JsonMap, transcript: Transcript): void {
  // Pi gives 0 for a model whose prices it does not know.
  const cost = asAmount(asMap(asMap(usage).cost).total);
  if (cost) transcript.costUsd = (transcript.costUsd ?? 0) + cost;
  if (stopReason === 'error' || stopReason === 'aborted') {
    transcript.failed(asText(errorMessage) || stopReason);
    return;
  }
  const texts = asMaps(content).filter(({ type }) => type === 'text');
  transcript.said(texts.map(({ text }) => asText(text)).join('\n'));
  if (stopReason !== 'toolUse') transcript.finish();
}
