// The public library. Everything exported here is kept working in every later release.

export type { ActionContext } from '../engine/actions/action-context.js';
export { type Action, defineAction, definePlugin, type Effect, type Plugin } from '../engine/actions/define.js';
export type { Exec, ExecOptions, ExecResult } from '../engine/actions/exec.js';
export { Pause, type PauseOptions } from '../engine/actions/pause.js';
export { defineSettings, type Settings } from '../engine/actions/settings.js';
export type { Json, JsonMap } from '../engine/data/json.js';
export { FixbookError } from '../engine/errors/fixbook-error.js';
export type { Problem } from '../engine/errors/problem.js';
export type { Meter } from '../engine/run/budget.js';
export type { Diagnostic } from '../sdk/diagnostic.js';
export type { Finding } from '../sdk/finding.js';
export type { Parser } from '../sdk/parsing/parser.js';
export { nothingChecked, type Report, reportOf, type TestResult } from '../sdk/report.js';
export {
  defineTool,
  type EditRequest,
  type FixRequest,
  type Formatter,
  type MeasureRequest,
  type Tool,
  type ToolCall,
  type Use,
} from '../sdk/tool.js';
export { loadPlaybook, resumeRun, runPlaybook } from './entry-points.js';
export type { LoadedPlaybook } from './load-playbook.js';
export type { ResumeOptions } from './resume-run.js';
export type { RunEvent } from './run-event.js';
export type { RunOptions } from './run-playbook.js';
export type { RunResult } from './run-result.js';
export { type CheckOptions, type CheckResult, check } from './workbench/check-project.js';
export {
  type SimulatedScenario,
  type SimulateOptions,
  type SimulateResult,
  simulate,
} from './workbench/simulate-playbook.js';
