// `fixbook/plugin`: all that a plugin may import besides its own folder. It is kept working in every later release.

// Plugins and actions
export type { ActionContext, Workplace } from '../engine/actions/action-context.js';
export {
  type Action,
  defineAction,
  definePlugin,
  type Effect,
  type Plugin,
  type Shape,
} from '../engine/actions/define.js';
export type { Exec, ExecOptions, ExecResult, RunningProgram } from '../engine/actions/exec.js';
export { flag, inputOf, outputOf, text, texts } from '../engine/actions/fields.js';
export { type Claim, EVERYTHING, NOTHING } from '../engine/actions/ownership.js';
export type { PastStep, Recollection, UndoneRun } from '../engine/actions/past-step.js';
export { interruption, Pause } from '../engine/actions/pause.js';
export { defineSettings, type Settings } from '../engine/actions/settings.js';
// Data
export { durationSchema, formatDuration, toMilliseconds } from '../engine/data/duration.js';
export { groupBy } from '../engine/data/group-by.js';
export { isMap, type Json, type JsonMap, mapValues, own } from '../engine/data/json.js';
export { numberAt, textAt, valueAt } from '../engine/data/json-path.js';
export { hasRedaction, Secrets } from '../engine/data/secrets.js';
export { asFixbookError, FixbookError } from '../engine/errors/fixbook-error.js';
export type { Problem } from '../engine/errors/problem.js';
// The context
export { inShell, PIPEFAIL_SHELL } from '../host/shell.js';
export { isAmong, isWithin } from '../workspace/files/globs.js';
export type { TextFile } from '../workspace/files/text-file.js';
export type { Change, FileChange } from '../workspace/git/store/describe-changes.js';
export type { SnapshotFacts, StoredFile } from '../workspace/git/store/read-snapshot.js';
// Agents and trackers
export { type Agent, type AgentCall, type AgentToolCall, defineAgent, type Transcript } from './agent.js';
// Tools and formats
export * as argv from './argv.js';
export { Files, protectedPathsField } from './context/files.js';
export { commitHookFields, type Git } from './context/git.js';
export type { Services } from './context/services.js';
export type { Snapshots } from './context/snapshots.js';
export { type Diagnostic, diagnosticsSchema } from './diagnostic.js';
export * as disk from './disk.js';
export * as documents from './documents.js';
export { type Finding, isError, plainText } from './finding.js';
export { defineFormat, type Format, type FormatEntry, type FormatReading } from './format.js';
export { httpFetch } from './http.js';
export * as matching from './matching.js';
export * as parsing from './parsing/index.js';
export { jsonIn, keysIn, mapsIn, textsIn } from './parsing/json-documents.js';
export type { Parser } from './parsing/parser.js';
export type { Provisions } from './provisions.js';
export { noPythonFiles, pythonTool } from './python-tool.js';
export type { Span } from './repairs/draft.js';
export * as repairs from './repairs/index.js';
export {
  fixerFailed,
  interruptionOf,
  missingTool,
  nothingChecked,
  type Report,
  reportOf,
  type TestResult,
  unreadable,
} from './report.js';
export * as setup from './setup/index.js';
export * as shell from './shell/index.js';
export type { CiJob, Hop, Package, Reached, Survey } from './survey.js';
// Languages
export { Form } from './syntax/form.js';
export * as forms from './syntax/forms.js';
export type { Branch, Declaration, Exit, Handler, Language, Layout, ShortcutSyntax } from './syntax/language.js';
export { defineLanguage, grammarOf } from './syntax/language.js';
export * as nodes from './syntax/nodes.js';
export { parseLike, parserFor, queryOf } from './syntax/parser.js';
/** @internal */
export type { ImportedName, RewriteSyntax } from './syntax/rewrite-syntax.js';
export * as rules from './syntax/rules.js';
export { readSource, type SourceLines } from './syntax/source-file.js';
export { Reader, type Rule, type TestSyntax } from './syntax/test-syntax.js';
export {
  defineTool,
  type EditRequest,
  type FixRequest,
  type Formatter,
  type MeasureRequest,
  type Tool,
  type ToolCall,
  type Use,
} from './tool.js';
export type { TrackerIssue, TrackerPost, TrackerService } from './tracker.js';
export { defineTracker, type IssueDraft, Setback, type Tracker } from './tracker.js';
export * as wording from './wording.js';
