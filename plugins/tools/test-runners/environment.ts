import { delimiter } from 'node:path';
import type { ToolCall } from '../../../sdk/index.js';
import { reporterPath, reportPath } from './run-report.js';

/** A variable as the runner would get it. */
export function inheritedVariable({ env }: ToolCall, name: string): string {
  return env[name] ?? process.env[name] ?? '';
}

/** Lets Python import our reporters. fixbook_report.py takes them out again before any test runs. */
export function pythonEnvironment(call: ToolCall): Record<string, string> {
  return {
    PYTHONPATH: [inheritedVariable(call, 'PYTHONPATH'), reporterPath()].filter(Boolean).join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    FIXBOOK_TEST_REPORT: reportPath(call),
  };
}
