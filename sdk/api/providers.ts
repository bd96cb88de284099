export { fitText } from '../../engine/data/cut-text.js';
export { type Agent, type AgentCall, type AgentToolCall, defineAgent, type Transcript } from '../agent.js';
export type { TrackerIssue, TrackerPost, TrackerService } from '../tracker.js';
export { defineTracker, type IssueDraft, Setback, type Tracker } from '../tracker.js';
