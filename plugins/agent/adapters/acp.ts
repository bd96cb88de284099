import type { ActiveSession, ClientContext, Stream } from '@agentclientprotocol/sdk';
import * as acp from '@agentclientprotocol/sdk';
import { FixbookError, type RunningProgram } from '../../../sdk/index.js';
import type { Adapter, AgentRequest } from '../adapter.js';
import { conclude, KEPT_OUTPUT } from '../session/conclude.js';
import { runProgram } from '../session/program.js';
import { promptWithSchema } from '../session/structured-reply.js';
import { Transcript } from '../session/transcript.js';
import { AcpTurn } from './acp-turn.js';

const HINT = 'Set agent.command in .fixbook/config.yaml to an agent that speaks ACP, such as [gemini, --acp].';
const AUTH_REQUIRED = -32000;

/** Any agent that speaks the Agent Client Protocol: one process, one session and one prompt for each call. */
export const acpAdapter: Adapter = async (request, settings, place) => {
  const transcript = new Transcript(place.root);
  const turn = new AcpTurn(request, place, transcript);
  let talked: Promise<unknown> = Promise.resolve();
  const ended = await runProgram({ hint: HINT }, [], settings, place.exec, {
    timeoutMs: request.timeoutMs,
    maxOutput: KEPT_OUTPUT,
    attach(child) {
      talked = acp
        .client({ name: 'fixbook' })
        .onRequest(acp.methods.client.session.requestPermission, ({ params }) => turn.permit(params))
        .connectWith(streamOf(child), (agent) => prompt(agent, request, place.root, turn, transcript))
        .catch((error: unknown) => error)
        // An agent serves until it is stopped.
        .finally(child.stop);
    },
  });
  const error = await talked;
  if (error instanceof FixbookError) throw error;
  // Any other error says only that the connection closed, and how the program ended says why.
  if (error instanceof acp.RequestError) transcript.failed(describe(error));
  else if (error instanceof acp.MessageTooLargeError) transcript.failed(error.message);
  return conclude(transcript, ended, request, "Log in with the agent's own command or set its key", place.runId);
};

async function prompt(
  agent: ClientContext,
  request: AgentRequest,
  root: string,
  turn: AcpTurn,
  transcript: Transcript,
): Promise<void> {
  await agent.request(acp.methods.agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
  const session = await agent.buildSession(root).start();
  if (request.model) await chooseModel(agent, session, request.model);
  // Its result, or its error, comes again after the last update.
  session.prompt(promptWithSchema(request)).catch(() => {});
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

/** Node 20's `Readable.toWeb` throws out of band when output arrives after the reader has left. */
function streamOf({ stdin, stdout }: RunningProgram): Stream {
  let isOpen = true;
  const input = new ReadableStream<Uint8Array>({
    start(controller) {
      stdout.on('data', (chunk: Buffer) => isOpen && controller.enqueue(chunk));
      stdout.on('close', () => isOpen && controller.close());
    },
    cancel() {
      isOpen = false;
    },
  });
  return acp.ndJsonStream(new WritableStream({ write: (chunk) => void stdin.write(chunk) }), input);
}
