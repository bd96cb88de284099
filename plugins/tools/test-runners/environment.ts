import { delimiter } from 'node:path';
import type { ToolCall } from '../../../sdk/index.js';
import { reporterPath, reportPath } from './run-report.js';

/** A variable as the runner would get it. The project's script may have set it, so our own environment cannot say. */
export async function inheritedVariable({ exec }: ToolCall, name: string): Promise<string> {
  return (await exec(['printenv', name])).stdout.replace(/\n$/, '');
}

/** Lets Python import our reporters. fixbook_report.py takes them out again before any test runs. */
export async function pythonEnvironment(call: ToolCall): Promise<Record<string, string>> {
  return {
    PYTHONPATH: [await inheritedVariable(call, 'PYTHONPATH'), reporterPath()].filter(Boolean).join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    FIXBOOK_TEST_REPORT: reportPath(call),
  };
}
