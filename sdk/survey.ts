import type { ShellWord } from './shell/words.js';
import type { Tool } from './tool.js';

/** What a project's files say of how it is checked. Nothing is run to find out. */
export interface Survey {
  /** The names under `checks` in the config. */
  readonly declared: readonly string[];
  /** The shell command of each check that some entries name, as `tsc+lint` names two. A tool's is its name. */
  commandsOf(entries: readonly string[]): { readonly command: string; readonly cwd: string }[];
  /** Follows a simple command through scripts, targets and task runners. Nothing, when it is no tool or runner. */
  follow(command: readonly ShellWord[], folder: string): Reached[];
  /** Whether the project has a tool's config, or inherits one from its repository. */
  isConfigured(tool: Tool): boolean;
  /** The jobs of GitHub Actions, GitLab CI and CircleCI that a change has to pass. */
  ciJobs(): CiJob[];
  /** The members of the workspaces in a folder, or else the folders below it that have a manifest. */
  packagesIn(folder: string): Package[];
  /** The normal names of the Python packages that it declares. It throws `bad-toml` for a file that does not parse. */
  pythonDependencies(): string[];
}

/** A command that another one leads to. */
export interface Reached {
  /** Absolute. */
  readonly folder: string;
  readonly command: string;
  readonly tool?: Tool;
  readonly trail: readonly Hop[];
}

/** A script or target on the way to a command. */
export interface Hop {
  readonly name: string;
  /** What runs it, in `folder`. */
  readonly command: string;
  readonly folder: string;
  /** The file that defines it. */
  readonly file: string;
}

export interface Package {
  readonly name: string;
  /** Absolute. */
  readonly folder: string;
  readonly language: 'javascript' | 'python' | 'go' | 'rust';
  /** The names of all that it declares a need for. */
  readonly dependencies: readonly string[];
  /** No command at the root reaches it: it is a module of its own, or in no workspace. */
  readonly standsAlone: boolean;
}

export interface CiJob {
  readonly file: string;
  readonly name: string;
  readonly commands: readonly {
    readonly run: string;
    readonly folder: string;
    readonly env: Record<string, string>;
    /** It runs only on some branches or events. */
    readonly isConditional?: boolean;
  }[];
  /** The ready-made actions and workflows that it uses. */
  readonly uses: readonly string[];
}

declare module '../engine/actions/action-context.js' {
  interface ActionContext {
    survey(): Promise<Survey>;
  }
}
