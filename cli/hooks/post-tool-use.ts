import { textAt } from '../../engine/data/json-path.js';
import { readEvent } from './host-event.js';
import { homeOf, projectOf } from './project-of.js';

// These only spare the engine's start-up where nothing could come of it. The triage-tool-result playbook decides.
const EDITING_TOOL = /edit|write/i;
const PYTHON_FILE = /\.(?:pyi?|ipynb)$/;
/** A place in a Python file as a checker gives it, which `grep -n` does not, or pytest's words for a failed import. */
const DIAGNOSTIC =
  /\.(?:pyi?|ipynb)(?::cell \d+)?:\d+(?::\d+(?:: \S| - |$)|: error)|ERROR collecting|^ERROR \S.*\.py|loading conftest/m;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours and links, as a checker prints them
const STYLING = /\u001b\[[\d;]*m|\u001b\]8;[^\u001b]*\u001b\\/g;

/** Answers PostToolUse, and PostToolUseFailure, which is what comes after a command that exits with 1. */
export async function postToolUse(directory: string | undefined): Promise<string> {
  const event = await readEvent();
  const tool = textAt(event, 'tool_name');
  const planMode = event.permission_mode === 'plan';
  const hasFailed = event.hook_event_name === 'PostToolUseFailure';
  const isEdit = EDITING_TOOL.test(tool);
  const file = textAt(event.tool_input, 'file_path') || textAt(event.tool_input, 'notebook_path');
  // An edit's result quotes the file, which is no tool's output.
  const output = isEdit ? '' : textsIn([event.tool_response, event.error]).join('\n').replace(STYLING, '');
  if (isEdit ? planMode || hasFailed || !PYTHON_FILE.test(file) : !DIAGNOSTIC.test(output)) return '';

  const result = { tool, output, edited: isEdit ? file : '', folder: textAt(event, 'cwd'), plan_mode: planMode };
  const { triage } = await import('./triage.js');
  const text = await triage(homeOf(event, directory), projectOf(event, directory, result.edited), result);
  if (text === '') return '';
  const hookEventName = hasFailed ? 'PostToolUseFailure' : 'PostToolUse';
  return JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: text } });
}

/** Each tool has its own shape of result. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
