import type { JsonMap, Workplace } from '../../sdk/index.js';
import type { AgentInput, Mode, ToolCall } from './schemas.js';
import type { AgentSettings } from './settings.js';

export interface AgentRequest {
  readonly mode: Mode;
  readonly prompt: string;
  readonly task: string;
  readonly tier: string;
  /** Null leaves the choice to the agent. */
  readonly model: string | null;
  readonly replySchema: AgentInput['reply_schema'];
  /** The agent may search the web. */
  readonly web: boolean;
  readonly timeoutMs: number;
  /** Globs of what the sandbox keeps read-only. Without one it is empty, and the inspection judges such an edit. */
  readonly protectedPaths: readonly string[];
  /** An adapter whose agent reports every tool call gives this a way to list them, which also serves if it throws. */
  readonly onTranscript?: (calls: () => ToolCall[]) => void;
}

export interface AgentAnswer {
  readonly failure: 'timeout' | 'exit' | null;
  readonly detail: string;
  readonly summary: string;
  /** Not yet checked against the schema. */
  readonly reply: JsonMap | null;
  readonly toolCalls: ToolCall[];
  readonly costUsd: number | null;
}

/** The reason of the `Pause` that an adapter throws when its agent is logged out or rate-limited. */
export const UNAVAILABLE = 'agent-unavailable';

/**
 * Makes one call to one kind of agent, and knows nothing of snapshots, budgets or second tries. An agent that ran and
 * failed is an answer. One that cannot start is a `FixbookError`. No process may outlive the call.
 */
export type Adapter = (request: AgentRequest, settings: AgentSettings, place: Workplace) => Promise<AgentAnswer>;
