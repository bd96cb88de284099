import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonMap } from '../../../sdk/index.js';
import type { Adapter, AgentRequest } from '../adapter.js';
import { conclude, KEPT_OUTPUT } from './conclude.js';
import { onJsonLines } from './json-lines.js';
import { runProgram } from './program.js';
import { promptWithSchema, schemaForFlag } from './structured-reply.js';
import { Transcript } from './transcript.js';

export interface Invocation extends AgentRequest {
  /** The schema to pass by the program's own flag. Null when there is none, or it is in the prompt. */
  readonly flagSchema: JsonMap | null;
  /** A folder that lasts as long as the call. */
  readonly scratch: string;
  readonly runDirectory: string;
  readonly isSandboxed: boolean;
}

/** A program that takes a prompt on stdin, and prints its events as lines of JSON. */
export interface EventStreamAgent {
  readonly name: string;
  readonly npmPackage: string;
  /** How a user logs it in, as an order. */
  readonly login: string;
  /** Which schemas its flag takes, if it has one. */
  readonly schemaFlag?: 'plain' | 'strict';
  args(invocation: Invocation): string[];
  read(event: JsonMap, transcript: Transcript): void;
}

export function eventStreamAdapter({ name, npmPackage, login, schemaFlag, args, read }: EventStreamAgent): Adapter {
  const hint = `Install it (npm install --global ${npmPackage}), or set agent.command in .fixbook/config.yaml to where it is.`;
  return async (request, settings, { root, runDirectory, runId, exec }) => {
    const flagSchema = schemaFlag ? schemaForFlag(request, schemaFlag) : null;
    const transcript = new Transcript(root);
    request.onTranscript?.(() => transcript.toolCalls);
    const scratch = mkdtempSync(join(runDirectory, 'agent-'));
    try {
      const ownArgs = args({ ...request, flagSchema, scratch, runDirectory, isSandboxed: settings.sandbox });
      const ended = await runProgram({ name, hint }, ownArgs, settings, exec, {
        stdin: flagSchema ? request.prompt : promptWithSchema(request),
        timeoutMs: request.timeoutMs,
        maxOutput: KEPT_OUTPUT,
        attach: ({ stdout, stop }) =>
          onJsonLines(stdout, (event) => {
            // What an agent says while it is being stopped would hide why it was.
            if (!transcript.isHopeless) read(event, transcript);
            if (transcript.isHopeless) stop();
          }),
      });
      return conclude(transcript, ended, request, login, runId);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  };
}
