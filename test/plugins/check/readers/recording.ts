// What the real tools printed for their samples, kept so that it can be played back thousands of times, with damage.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ExecResult } from '../../../../host/exec.ts';
import type { Report } from '../../../../sdk/report.ts';
import type { Tool } from '../../../../sdk/tool.ts';
import recorded from './fixtures/recordings.json' with { type: 'json' };

/** One program that a tool's `measure` started. */
export interface Call {
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** What it left in the scratch folder. */
  readonly files: Readonly<Record<string, string>>;
}

export interface Recording {
  /** The tool's arguments, as the project gives them. */
  readonly args: readonly string[];
  readonly clean: readonly Call[];
  readonly findings: readonly Call[];
  /** What it prints for people. */
  readonly log: string;
}

export const RECORDINGS: Readonly<Record<string, Recording>> = recorded;
/** Stands for the project's folder in a recording. */
export const ROOT = '/recorded/project';

export function resultOf(exitCode: number | null, stdout: string, stderr = ''): ExecResult {
  const stdoutBytes = Buffer.from(stdout);
  return { ok: exitCode === 0, exitCode, stdout, stderr, stdoutBytes, timedOut: false, truncated: false };
}

/** Measures with `calls` in place of the programs. Any further program fails in silence. */
export function replay(tool: Tool, calls: readonly Call[], root: string, scratch: string): Promise<Report> {
  const here = (text: string): string => text.replaceAll(ROOT, root);
  const left = [...calls];
  const run = async (): Promise<ExecResult> => {
    const { exitCode, stdout, stderr, files } = left.shift() ?? { exitCode: 1, stdout: '', stderr: '', files: {} };
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(scratch, name)), { recursive: true });
      writeFileSync(join(scratch, name), here(text));
    }
    return resultOf(exitCode, here(stdout), here(stderr));
  };
  const call = { root, folder: root, args: RECORDINGS[tool.name]?.args ?? [], env: {}, shown: tool.name, scratch };
  return tool.measure({
    ...call,
    run,
    exec: run,
    paths: [],
    cache: join(scratch, 'cache'),
    isFirst: true,
    build: false,
  });
}
