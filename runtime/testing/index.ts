// `fixbook/testing`. Everything exported here is kept working in every later release.
export { type ActionOptions, runAction, runTool, type ToolOptions, type ToolResult } from './run-action.js';
export {
  type ProjectFiles,
  type TemporaryProject,
  temporaryProject,
  temporaryRepository,
} from './temporary-project.js';
