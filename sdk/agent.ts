import type { ExecResult, RunningProgram } from '../engine/actions/exec.js';
import type { Json, JsonMap } from '../engine/data/json.js';

/** One call to an agent. */
export interface AgentCall {
  /** In `ask`, it must leave the files alone. */
  readonly mode: 'edit' | 'ask';
  readonly prompt: string;
  readonly task: string;
  readonly tier: string;
  /** Null leaves the choice to the agent. */
  readonly model: string | null;
  /** It may search the web. */
  readonly web: boolean;
  /** The reply's schema, for an agent that `takesSchema`. Null when there is none, or the prompt has it. */
  readonly schema: JsonMap | null;
  readonly root: string;
  /** The prompt may point to files in it. */
  readonly runDirectory: string;
  /** A folder that lasts as long as the call. */
  readonly scratch: string;
  readonly isSandboxed: boolean;
  /** Globs of what the sandbox keeps read-only. Without one it is empty, and the inspection judges such an edit. */
  readonly protectedPaths: readonly string[];
}

export interface AgentToolCall {
  readonly tool: string;
  readonly path: string;
  /** The Agent Client Protocol's kinds of tool, which serve for every agent. */
  readonly operation: 'read' | 'edit' | 'delete' | 'move' | 'search' | 'execute' | 'fetch' | 'other';
  /** The command or the query. Only its digest is kept. */
  readonly input?: unknown;
}

/** Where an agent's events are noted. fixbook makes the result of it, and pauses if an error tells of an outage. */
export interface Transcript {
  readonly finished: boolean;
  /** The latest error that the agent reported and did not get past. */
  readonly error: string | null;
  readonly costUsd: number | null;
  /** The agent is waiting out a refusal that only the user, or a long time, can lift. */
  readonly isHopeless: boolean;
  said(text: string): void;
  /** More of the latest message. */
  continued(text: string): void;
  /** A second report under the same `id` replaces the first. */
  called(id: string, call: AgentToolCall): void;
  wasRefused(id: string): void;
  /** A reply that came by the agent's own channel for one. */
  replied(reply: JsonMap): void;
  /** Dollars so far, in all. Anything but an amount is no cost. */
  cost(usd: Json | undefined): void;
  /** `retryInMs` is how long the agent says it will wait before it tries again. */
  failed(error: string, retryInMs?: number): void;
  /** Its turn is over. Without this the call has failed, since agents exit with 0 either way. */
  finish(): void;
}

/** A program that `init` looks for on PATH by its name. */
export interface AgentProgram {
  readonly name: string;
  /** Where it keeps its settings and its login, as `agent.writable` would say it. The sandbox leaves these open. */
  ownPaths?(): string[];
}

interface Traits extends AgentProgram {
  /** What is started, unless `agent.command` is set. Without it, that must be. */
  readonly program?: string;
  /** Programs that it can drive, each with its `agent.command`. */
  readonly presets?: readonly (AgentProgram & { readonly command: readonly string[] })[];
  /** What to do when it cannot be started, and when it is logged out. Each is an order with no full stop. */
  readonly hints?: { readonly install?: string; readonly login?: string };
  /** The model for each tier, unless `agent.models` names one. */
  readonly models?: Readonly<Record<string, string>>;
  /** Whether it can search the web. Unless given, it can if the config says so. */
  readonly webSearch?: boolean;
  /** Which reply schemas it can be given: any, those of common keywords, or those that are also closed and typed. */
  readonly takesSchema?: 'any' | 'plain' | 'strict';
  args?(call: AgentCall): string[];
  env?(call: AgentCall): Record<string, string>;
}

/** What a program that reports no events printed. Its exit code says whether it failed. */
export interface AgentOutput {
  readonly summary: string;
  readonly reply?: JsonMap | null;
  readonly toolCalls?: readonly { readonly tool: string; readonly path: string; readonly operation: string }[];
  readonly costUsd?: Json;
}

interface EventAgent extends Traits {
  /** Reads each line of its stdout that is a JSON object. */
  readEvent(event: JsonMap, transcript: Transcript): void;
  /** Its events name every tool call, so that where there is none, a change must be someone else's. */
  readonly reportsEveryCall?: boolean;
}

interface OutputAgent extends Traits {
  /** Reads its stdout, without colours, once it has ended. `unavailable` pauses the run. */
  readOutput(text: string, ended: ExecResult): AgentOutput | 'unavailable';
}

interface ProtocolAgent extends Traits {
  /** Speaks its protocol. The program is stopped afterwards. */
  talk(program: RunningProgram, call: AgentCall, transcript: Transcript): Promise<void>;
}

/** A coding agent: a command line, and one of three ways to follow it. The first two get the prompt on stdin. */
export type Agent = EventAgent | OutputAgent | ProtocolAgent;

export const defineAgent = (agent: Agent): Agent => agent;
