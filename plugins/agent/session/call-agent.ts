import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Agent,
  type AgentCall,
  type ExecOptions,
  type ExecResult,
  FixbookError,
  type Workplace,
} from '../../../sdk/index.js';
import type { AgentAnswer, AgentRequest } from '../request.js';
import { explainedRefusal } from '../sandbox/refusal.js';
import type { AgentSettings } from '../settings.js';
import { conclude, concludeOutput } from './conclude.js';
import { onJsonLines } from './json-lines.js';
import { promptWithSchema, schemaForFlag } from './structured-reply.js';
import { Transcript } from './transcript.js';

/** Of the raw output of an agent that has events, only enough to say why it failed is kept. */
const KEPT_OUTPUT = 2 ** 16;

/** Starts the agent's program once, and knows nothing of snapshots, budgets or second tries. */
export async function callAgent(
  agent: Agent,
  request: AgentRequest,
  settings: AgentSettings,
  { root, runDirectory, runId, exec }: Workplace,
  sandbox: ExecOptions['sandbox'],
): Promise<AgentAnswer> {
  const { replySchema: _schema, onTranscript, timeoutMs, ...asked } = request;
  const schema = agent.takesSchema ? schemaForFlag(request, agent.takesSchema) : null;
  const prompt = schema ? request.prompt : promptWithSchema(request);
  const scratch = mkdtempSync(join(runDirectory, 'agent-'));
  const call: AgentCall = { ...asked, prompt, schema, root, runDirectory, scratch, isSandboxed: settings.sandbox };
  const run = (options: ExecOptions): Promise<ExecResult> =>
    exec(commandLine(agent, call, settings), { ...options, timeoutMs, sandbox, env: agent.env?.(call) }).catch(
      (cause: unknown) => Promise.reject(whyNotStarted(cause, agent, settings)),
    );
  try {
    if ('readOutput' in agent) return concludeOutput(agent, await run({ stdin: prompt }), request, root, runId);
    const transcript = new Transcript(root);
    let fault: unknown;
    if (agent.reportsEveryCall) onTranscript?.(() => (fault ? undefined : transcript.toolCalls));
    let talked: Promise<void> | undefined;
    const ended = await run({
      stdin: 'readEvent' in agent ? prompt : undefined,
      maxOutput: KEPT_OUTPUT,
      attach(program) {
        const giveUp = (thrown: unknown): void => {
          fault ??= thrown;
          program.stop();
        };
        // An agent that is talked to serves until it is stopped.
        if ('talk' in agent) talked = agent.talk(program, call, transcript).then(program.stop, giveUp);
        else {
          onJsonLines(program.stdout, giveUp, (event) => {
            // What an agent says while it is being stopped would hide why it was.
            if (!transcript.isHopeless) agent.readEvent(event, transcript);
            if (transcript.isHopeless) program.stop();
          });
        }
      },
    });
    await talked;
    if (fault) throw fault;
    return conclude(agent, transcript, ended, request, runId);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The agent's own arguments come before the user's. */
function commandLine(agent: Agent, call: AgentCall, { command, args }: AgentSettings): string[] {
  const start = command ?? (agent.program && [agent.program]);
  if (start) return [...start, ...(agent.args?.(call) ?? []), ...args].map(String);
  const message = `agent.use is "${agent.name}", but agent.command is not set.`;
  throw new FixbookError('bad-config', message, { hint: installHint(agent) });
}

function whyNotStarted(cause: unknown, agent: Agent, { command }: AgentSettings): unknown {
  if (!(cause instanceof FixbookError)) return cause;
  const message = `${command ? 'agent.command' : 'agent.use'}: ${cause.message}`;
  return explainedRefusal(cause) ?? new FixbookError(cause.code, message, { hint: installHint(agent), cause });
}

function installHint({ program, hints }: Agent): string {
  if (!program) return `${hints?.install ?? 'Set agent.command in .fixbook/config.yaml to its program'}.`;
  return `${hints?.install ?? 'Install it'}, or set agent.command in .fixbook/config.yaml to where it is.`;
}
