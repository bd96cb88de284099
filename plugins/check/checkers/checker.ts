import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecOptions, ExecResult } from '../../../engine/process/exec.js';
import { foldersUpToRepository } from '../../../sdk/locate-tool.js';
import type { Parser } from '../../../sdk/reading/parser.js';
import { accountFor, type Measurement, unreadable } from '../../../sdk/report.js';
import { type ParsedOutput, parseReport } from '../parsers/parse-output.js';

/** A tool that we know how to run without changing the project. */
export interface Checker {
  readonly name: string;
  /** The remedy when it is not installed. */
  readonly install: string;
  /** Whether a file that is named outright is in its language. */
  accepts(file: string): boolean;
  isConfigured(root: string): boolean;
  measure(request: CheckRequest): Promise<Measurement>;
}

export interface CheckRequest {
  readonly root: string;
  /** Existing paths inside the project, safe to pass as arguments. None means everything. */
  readonly paths: readonly string[];
  /** An empty folder outside the project, removed afterwards. */
  readonly scratch: string;
  /** Runs the checker's program within what is left of the time allowed. */
  run(args: readonly string[], options?: Pick<ExecOptions, 'cwd' | 'env'>): Promise<ExecResult>;
}

export function hasAny(folder: string, names: readonly string[]): boolean {
  return names.some((name) => existsSync(join(folder, name)));
}

/** A config higher up in the repository counts only for a project that one of `manifests` shows to be in its language. */
export function configuredFor(
  root: string,
  manifests: readonly string[],
  hasConfig: (folder: string) => boolean,
): boolean {
  return hasAny(root, manifests) ? foldersUpToRepository(root).some(hasConfig) : hasConfig(root);
}

export interface JsonReport extends ParsedOutput {
  readonly measurement: Measurement;
}

/** Reads the result of a checker that was asked for JSON. It exits with 0 or 1 when it has checked everything. */
export function readReport(tool: string, command: string, parser: Parser, result: ExecResult): JsonReport {
  const parsed = parseReport(result.stdout, result.stderr, parser);
  const completed = parsed.documents.length > 0 && (result.ok || result.exitCode === 1);
  const saysWhy = parsed.findings.some(({ kind }) => kind === 'config' || kind === 'unreadable');
  const findings =
    result.ok && !completed
      ? [unreadable(tool, command, 'gave no report', result)]
      : accountFor(result, completed || saysWhy ? parsed.findings : [], tool, command);
  return { ...parsed, measurement: { command, exitCode: result.exitCode, findings } };
}
