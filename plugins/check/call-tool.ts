import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Exec, missingTool, setup, shell, type Tool, type ToolCall, type Workplace } from '../../sdk/index.js';

/** ESLint's JSON holds the source of every file with a finding. */
const MAX_OUTPUT = 256 * 2 ** 20;
const NO_MODULE = /^\S*python[\d.]*: No module named \S+$/m;

export type Place = Pick<Workplace, 'root' | 'exec'>;

export interface Launch {
  /** Absolute. */
  readonly folder: string;
  /** The words up to the tool's arguments: `tsc`, or `python -m mypy`. */
  readonly program: readonly string[];
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** For all that the call starts. 0 is no limit. */
  readonly timeoutMs: number;
}

/** Starts programs in a folder with the project's own installs first on PATH, all within one limit of time. */
export function execIn({ folder, env, timeoutMs }: Omit<Launch, 'program' | 'args'>, { exec }: Place): Exec {
  const deadline = Date.now() + timeoutMs;
  return (argv, options) =>
    exec(argv, {
      cwd: folder,
      timeoutMs: timeoutMs && Math.max(1, deadline - Date.now()),
      maxOutput: MAX_OUTPUT,
      ...options,
      env: { ...env, PATH: setup.searchPath(folder, env?.PATH), ...options?.env },
    });
}

/** Lends `use` one call of a tool, and clears up after it. */
export async function callTool<Result>(
  tool: Tool,
  launch: Launch,
  place: Place,
  use: (call: ToolCall) => Promise<Result>,
): Promise<Result> {
  const { folder, args } = launch;
  const [name = '', ...rest] = launch.program;
  const exec = execIn(launch, place);
  const run: ToolCall['run'] = async (more, options) => {
    const program = setup.locateTool(folder, name, launch.env?.PATH);
    if (!program) throw missingTool(`${name} is not installed in this project or on PATH.`, tool.install);
    const env = { NO_COLOR: '1', FORCE_COLOR: undefined, ...options?.env };
    const result = await exec([program, ...rest, ...more], { cwd: options?.cwd ?? folder, stdin: options?.stdin, env });
    // A version manager's shim is on PATH whether or not it has the program.
    if (result.exitCode === 127 || (!result.ok && NO_MODULE.test(result.stderr)))
      throw missingTool(`${program} has no ${tool.name} to run.`, tool.install);
    return result;
  };
  const scratch = await mkdtemp(join(tmpdir(), 'fixbook-check-'));
  try {
    return await use({
      root: place.root,
      folder,
      args,
      env: launch.env ?? {},
      shown: shell.quote([...launch.program, ...args]),
      scratch,
      run,
      exec,
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
