export {
  asArgument,
  commandLine,
  hasOption,
  onlyOptions,
  optionValues,
  separatePaths,
  withOptions,
  withoutOptions,
} from '../arguments.js';
export { applyByteFixes, type ByteEdit, type ByteFix } from '../byte-fixes.js';
export { type Diagnostic, diagnosticSchema, diagnosticsSchema, fingerprintsSchema } from '../diagnostic.js';
export { applyPass, type Draft, type Edit, type Span, withLineEnds } from '../drafts/draft.js';
export type { Subject } from '../drafts/file-repair.js';
export {
  attachedFixes,
  type DraftFinding,
  type Fix,
  findingAt,
  type Inspector,
  isSame,
  touches,
} from '../drafts/inspector.js';
export {
  type DraftJob,
  type DraftReport,
  emptyReport,
  type FixPolicy,
  type PythonNames,
  serve,
  type Target,
} from '../drafts/job.js';
export { javascriptPositions, pythonPositions } from '../drafts/positions.js';
export { readDraft } from '../drafts/read-draft.js';
export { installedPackage, runWorker } from '../drafts/run-worker.js';
export { settle } from '../drafts/settle.js';
export { isTestFile, isTestPackage, type TestCode } from '../drafts/test-code.js';
export { type Finding, isError, plainText, severityNamed, withoutRepeats } from '../finding.js';
export { foldersUpFrom, foldersUpToRepository, locateTool, searchPath, virtualEnvironments } from '../locate-tool.js';
export {
  dependsOn,
  hasAny,
  hasPyprojectSection,
  manifestIn,
  manifestKeys,
  reading,
  readingOnce,
  textOf,
  tomlOf,
} from '../project-files.js';
export { noPythonFiles, pythonTool } from '../python-tool.js';
export { jsonIn, mapsIn, splitJson, textsAt } from '../reading/json-documents.js';
export { blocks, firstLineMatching, type Parser, placeIn } from '../reading/parser.js';
export { LONGEST_LINE, type ParsedOutput, readJsonOutput, readOutput } from '../reading/read-output.js';
export { frameIn, keptDetail, testFailure } from '../reading/test-failure.js';
export {
  interruptionOf,
  missingTool,
  nothingChecked,
  type Report,
  reportOf,
  type TestResult,
  unreadable,
} from '../report.js';
export {
  defineTool,
  type EditRequest,
  type FixRequest,
  type MeasureRequest,
  type Tool,
  type ToolCall,
  type Use,
} from '../tool.js';
