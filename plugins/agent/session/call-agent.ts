import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ActionContext, Agent, AgentCall, ExecOptions } from '../../../sdk/index.js';
import type { Chosen } from '../chosen.js';
import type { AgentAnswer, AgentRequest } from '../request.js';
import { sandboxFor } from '../sandbox/confine.js';
import { conclude, concludeOutput } from './conclude.js';
import { onJsonLines } from './json-lines.js';
import { programOf, whyNotStarted } from './program.js';
import { promptWithSchema, schemaForFlag } from './structured-reply.js';
import type { Transcript } from './transcript.js';

/** Of the raw output of an agent that has events, only enough to say why it failed is kept. */
const KEPT_OUTPUT = 2 ** 16;

/** Starts the agent once. One that ran and failed is an answer, and one that cannot start is a `FixbookError`. */
export async function callAgent(
  request: AgentRequest,
  transcript: Transcript,
  context: ActionContext,
): Promise<AgentAnswer> {
  const { agent, chosen, replySchema: _schema, snapshot: _snapshot, timeoutMs, ...asked } = request;
  const { root, runDirectory } = context;
  const { settings } = chosen;
  const sandbox = settings.sandbox ? await sandboxFor(request, context) : undefined;
  const schema = agent.takesSchema ? schemaForFlag(request, agent.takesSchema) : null;
  const prompt = schema ? request.prompt : promptWithSchema(request);
  const scratch = mkdtempSync(join(runDirectory, 'agent-'));
  const call: AgentCall = { ...asked, prompt, schema, root, runDirectory, scratch, isSandboxed: settings.sandbox };
  const run = (options: ExecOptions) =>
    context
      .exec(commandLine(agent, call, chosen), { ...options, timeoutMs, sandbox, env: agent.env?.(call) })
      .catch((cause: unknown) => Promise.reject(whyNotStarted(cause, agent, chosen)));
  try {
    if ('readOutput' in agent) return concludeOutput(agent, await run({ stdin: prompt }), request, context);
    // What the agent's own code throws has to wait until its program has ended.
    const faults: unknown[] = [];
    let talked: Promise<unknown> | undefined;
    const attach: ExecOptions['attach'] = (program) => {
      const giveUp = (thrown: unknown): void => {
        faults.push(thrown);
        transcript.hasEveryCall = false;
        program.stop();
      };
      // An agent that is talked to serves until it is stopped.
      if ('talk' in agent) talked = agent.talk(program, call, transcript).then(program.stop, giveUp);
      if (!('readEvent' in agent)) return;
      onJsonLines(program.stdout, (event) => {
        try {
          // What an agent says while it is being stopped would hide why it was.
          if (!transcript.isHopeless) agent.readEvent(event, transcript);
          if (transcript.isHopeless) program.stop();
        } catch (thrown) {
          giveUp(thrown);
        }
      });
    };
    const ended = await run({ stdin: 'talk' in agent ? undefined : prompt, maxOutput: KEPT_OUTPUT, attach });
    await talked;
    if (faults.length > 0) throw faults[0];
    return conclude(transcript, ended, request, context.runId);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The agent's own arguments come before the user's. */
function commandLine(agent: Agent, call: AgentCall, chosen: Chosen): string[] {
  return [...programOf(agent, chosen), ...(agent.args?.(call) ?? []), ...chosen.settings.args].map(String);
}
