import type { ActiveSession, ClientContext } from '@agentclientprotocol/sdk';
import * as acp from '@agentclientprotocol/sdk';
import { type AgentCall, FixbookError, type Transcript } from '../../../sdk/index.js';
import { AcpTurn } from './turn.js';

const AUTH_REQUIRED = -32000;

/** One session and one prompt. */
export async function talk(
  [input, output]: Parameters<typeof acp.ndJsonStream>,
  call: AgentCall,
  transcript: Transcript,
): Promise<void> {
  const turn = new AcpTurn(call, transcript);
  const error = await acp
    .client({ name: 'fixbook' })
    .onRequest(acp.methods.client.session.requestPermission, ({ params }) => turn.permit(params))
    .connectWith(acp.ndJsonStream(input, output), (agent) => prompt(agent, call, turn, transcript))
    .catch((thrown: unknown) => thrown);
  if (error instanceof FixbookError) throw error;
  // Any other error says only that the connection closed, and how the program ended says why.
  if (error instanceof acp.RequestError) transcript.failed(describe(error));
  else if (error instanceof acp.MessageTooLargeError) transcript.failed(error.message);
}

async function prompt(agent: ClientContext, call: AgentCall, turn: AcpTurn, transcript: Transcript): Promise<void> {
  await agent.request(acp.methods.agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
  const session = await agent.buildSession(call.root).start();
  if (call.model) await chooseModel(agent, session, call.model);
  // Its result, or its error, comes again after the last update.
  session.prompt(call.prompt).catch(() => {});
  while (!transcript.isHopeless) {
    const message = await session.nextUpdate();
    if (message.kind === 'stop') return turn.end(message.stopReason);
    turn.read(message.update);
  }
}

async function chooseModel(agent: ClientContext, session: ActiveSession, model: string): Promise<void> {
  const { sessionId, newSessionResponse } = session;
  const option = newSessionResponse.configOptions?.find(({ category }) => category === 'model');
  try {
    if (option) {
      await agent.request(acp.methods.agent.session.setConfigOption, { sessionId, configId: option.id, value: model });
    } else {
      // The protocol's earlier way, which Gemini CLI has.
      await agent.request('session/set_model', { sessionId, modelId: model });
    }
  } catch (cause) {
    if (!(cause instanceof acp.RequestError)) throw cause;
    throw new FixbookError('bad-config', `agent.models: the agent would not switch to "${model}": ${cause.message}`, {
      hint: "Name a model that it offers, or leave agent.models out and choose one in the agent's own settings.",
      cause,
    });
  }
}

function describe({ code, message, data }: acp.RequestError): string {
  // Some agents pass on the HTTP status as the code.
  const lead = code === AUTH_REQUIRED ? 'Authentication required:' : code > 0 && code;
  return [lead, message, data && JSON.stringify(data)].filter(Boolean).join(' ');
}
