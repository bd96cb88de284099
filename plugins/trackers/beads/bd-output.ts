import { type ExecResult, isMap, type JsonMap, jsonIn, wording } from '../../../sdk/index.js';

const COMPLAINT_LENGTH = 200;

/** The records in what `bd --json` printed: one or a list, perhaps in an envelope, perhaps after warnings. */
export function recordsIn(stdout: string): JsonMap[] | undefined {
  for (const { index } of stdout.matchAll(/^(?:[[{]|null\b)/gm)) {
    const value = jsonIn(stdout.slice(index));
    if (value === undefined) continue;
    const data = isMap(value) && 'schema_version' in value && 'data' in value ? value.data : value;
    return (Array.isArray(data) ? data : [data]).filter(isMap);
  }
  return undefined;
}

/** Why `bd` failed, without its hints: one of them is to run `bd init`, which installs hooks and commits. */
export function complaintIn({ stdout, stderr, exitCode }: ExecResult): string {
  const lines = stderr.trim().split('\n');
  const reported = recordsIn(stdout)?.[0]?.error;
  const inJson = isMap(reported) ? reported.message : reported;
  const complaint = lines.find((line) => /^error/i.test(line)) ?? inJson ?? (lines.at(-1) || `exit ${exitCode}`);
  return wording.startOf(String(complaint).replace(/^error: /i, ''), COMPLAINT_LENGTH);
}
