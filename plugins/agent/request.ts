import type { Agent, AgentCall, JsonMap } from '../../sdk/index.js';
import type { Chosen } from './chosen.js';
import type { AgentInput, ToolCall } from './schemas.js';

export interface AgentRequest
  extends Pick<AgentCall, 'mode' | 'prompt' | 'task' | 'tier' | 'model' | 'web' | 'protectedPaths'> {
  readonly replySchema: AgentInput['reply_schema'];
  readonly timeoutMs: number;
  readonly agent: Agent;
  readonly chosen: Chosen;
  /** The tree as the attempt began. */
  readonly snapshot: string;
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

/** The reason of the `Pause` that a call throws when the agent is logged out or rate-limited. */
export const UNAVAILABLE = 'agent-unavailable';
