import type { Exec, ExecOptions, ExecResult } from '../engine/actions/exec.js';
import type { Diagnostic } from './diagnostic.js';
import type { Parser } from './parsing/parser.js';
import type { DraftJob, DraftReport } from './repairs/job.js';
import type { Report } from './report.js';

/**
 * What one call of a tool does as the project wrote it. It only `checks`; or it checks and `builds` files that a later
 * step may need, as `tsc` does without `--noEmit`; or it `rewrites` the source, as with `--fix`.
 */
export type Use = 'checks' | 'builds' | 'rewrites';

/** All that fixbook knows of one checker, formatter or test runner. */
export interface Tool {
  /** Its name as a check, and the `tool` of its diagnostics: `tsc`, `ruff-format`. */
  readonly name: string;
  /** A test runner runs only when it is named. A formatter is a check only where the project runs it as one. */
  readonly role: 'checker' | 'formatter' | 'test-runner';
  /** The programs whose calls may be its own. With `python -m NAME`, the program is NAME. */
  readonly programs: readonly string[];
  /** The remedy when it is not installed. */
  readonly install: string;
  /** Tools whose work it does too, so that their config alone is no reason to run them. */
  readonly replaces?: readonly string[];
  /** In a project with one of these manifests, its config may also be higher up in the repository. */
  readonly inheritedWith?: readonly string[];
  /** Reads what it prints in its usual formats, out of a log or the output of a command that cannot be followed. */
  readonly parser?: Parser;
  /** Whether a file is in its language. */
  accepts(file: string): boolean;
  /** Whether the files in this very folder ask for it. */
  isConfigured(folder: string): boolean;
  /** The program and arguments that check these paths, or with none everything, where the project does not say how. */
  usual(paths: readonly string[]): string[];
  /** What a call with these arguments does. Null when it is another subcommand, or is no check, as `--version` is not. */
  understand(args: readonly string[], folder: string): Use | null;
  /** Checks with the project's own arguments, and changes no source even where they say `--fix`. */
  measure(request: MeasureRequest): Promise<Report>;
  /** Makes its safe fixes in the given files, and in no others. */
  fix?(request: FixRequest): Promise<void>;
  readonly formatter?: Formatter;
  /** Fixes in memory, and only the findings asked for. It takes the place of `fix`. */
  repair?(job: DraftJob, call: ToolCall): Promise<DraftReport>;
}

export interface Formatter {
  /** Whether a call of the tool with these arguments checks or sets the layout of files. */
  isUsedBy(args: readonly string[]): boolean;
  /** Whether the files in this very folder say that the project's code is formatted with it. */
  isConfigured(folder: string): boolean;
  /** Formats the given files in place, but for those that the project has it ignore. */
  format(request: EditRequest): Promise<void>;
}

/** One call of a tool, as the project makes it. */
export interface ToolCall {
  /** The project's root. */
  readonly root: string;
  /** The absolute path of the folder that it is called in. */
  readonly folder: string;
  /** The project's own arguments, after the program. */
  readonly args: readonly string[];
  /** The variables that the project sets for it, on top of the process's own. */
  readonly env: Readonly<Record<string, string>>;
  /** The call as a person would type it, for messages. */
  readonly shown: string;
  /** An empty folder outside the project, removed afterwards. */
  readonly scratch: string;
  /** Starts the tool's program in `folder`, as the project does, within what is left of the time allowed. */
  run(args: readonly string[], options?: Pick<ExecOptions, 'cwd' | 'env' | 'stdin'>): Promise<ExecResult>;
  /** Starts any other program in the same way. */
  readonly exec: Exec;
}

export interface MeasureRequest extends ToolCall {
  /** The paths that were given to `usual`, if any. */
  readonly paths: readonly string[];
  /** A folder outside the work tree that is kept from one measurement of this call to the next. It may not exist yet. */
  readonly cache: string;
  /** It is a run's first measurement, which must be worded as it would be with no cache. */
  readonly isFirst: boolean;
  /** The call `builds`, and its files are needed: write them as the project would. */
  readonly build: boolean;
}

export interface EditRequest extends ToolCall {
  /** Existing files in its language, relative to `folder`, and safe to pass as arguments. */
  readonly files: readonly string[];
}

export interface FixRequest extends EditRequest {
  /** What it reported in those files, with paths from the project's root. Other fixes may since have moved lines. */
  readonly diagnostics: readonly Diagnostic[];
  readonly cache: string;
}

export function defineTool(tool: Tool): Tool {
  return tool;
}
