// One scripted turn, as the streamed events of each model API.
export const USAGE = { input: 1000, output: 100 };

function anthropic({ text, tool, input }, { model }, id) {
  const usage = { input_tokens: USAGE.input, output_tokens: 0 };
  const blocks = [
    text !== undefined && [
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ],
    tool && [
      { type: 'tool_use', id: `toolu_${id}`, name: tool, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    ],
  ].filter(Boolean);
  return [
    {
      type: 'message_start',
      message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    {
      type: 'message_delta',
      delta: { stop_reason: tool ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: USAGE.output },
    },
    { type: 'message_stop' },
  ];
}

function openai({ text, tool, input }, _, id) {
  const call = { id: `call_${id}`, call_id: `call_${id}`, name: tool };
  const items = [
    text !== undefined && {
      type: 'message',
      id: `msg_${id}`,
      role: 'assistant',
      content: [{ type: 'output_text', text }],
    },
    tool &&
      (typeof input === 'string'
        ? { type: 'custom_tool_call', ...call, input }
        : { type: 'function_call', ...call, arguments: JSON.stringify(input) }),
  ].filter(Boolean);
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };
  return [
    { type: 'response.created', response: { id: `resp_${id}` } },
    ...items.map((item, output_index) => ({ type: 'response.output_item.done', output_index, item })),
    { type: 'response.completed', response: { id: `resp_${id}`, usage } },
  ];
}

function google({ text, tool, input }) {
  const parts = [text !== undefined && { text }, tool && { functionCall: { name: tool, args: input } }].filter(Boolean);
  const usageMetadata = { promptTokenCount: USAGE.input, candidatesTokenCount: USAGE.output };
  return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }];
}

/** By the end of the request's path. */
export const DIALECTS = { '/messages': anthropic, '/responses': openai, ':streamGenerateContent': google };

const ERRORS = {
  401: ['authentication_error', 'UNAUTHENTICATED', 'The key is not valid.'],
  429: ['rate_limit_error', 'RESOURCE_EXHAUSTED', 'Slow down.'],
  529: ['overloaded_error', 'UNAVAILABLE', 'Overloaded.'],
};

/** A body that the clients of all three APIs can read. */
export function errorBody(code) {
  const [type, status, message] = ERRORS[code] ?? ['invalid_request_error', 'INVALID_ARGUMENT', 'That will not do.'];
  return { type: 'error', error: { type, code, status, message } };
}
