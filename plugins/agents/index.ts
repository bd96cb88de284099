import type { Agent } from '../../sdk/index.js';
import { acp } from './acp/index.js';
import { claude } from './claude/index.js';
import { codex } from './codex/index.js';
import { command } from './command/index.js';
import { pi } from './pi/index.js';

export const BUILT_IN_AGENTS: readonly Agent[] = [claude, codex, pi, acp, command];
