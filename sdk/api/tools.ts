export { toJson as printableJson, urlPath } from '../../engine/expressions/documents.js';
export * as argv from '../argv.js';
export { type Diagnostic, diagnosticsSchema } from '../diagnostic.js';
export { type Finding, isError, plainText } from '../finding.js';
export { defineFormat, type Format, type FormatEntry, type FormatReading } from '../format.js';
export * as parsing from '../parsing/index.js';
export { jsonIn, keysIn, mapsIn, textsIn } from '../parsing/json-documents.js';
export type { Parser } from '../parsing/parser.js';
export { noPythonFiles, pythonTool } from '../python-tool.js';
export type { Span } from '../repairs/draft.js';
export * as repairs from '../repairs/index.js';
export {
  fixerFailed,
  interruptionOf,
  missingTool,
  nothingChecked,
  type Report,
  reportOf,
  type TestResult,
  unreadable,
} from '../report.js';
export * as setup from '../setup/index.js';
export * as shell from '../shell/index.js';
export type { CiJob, Hop, Package, Reached, Survey } from '../survey.js';
export {
  defineTool,
  type EditRequest,
  type FixRequest,
  type Formatter,
  type MeasureRequest,
  type Tool,
  type ToolCall,
  type Use,
} from '../tool.js';
