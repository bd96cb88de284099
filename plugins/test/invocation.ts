import type { ActionContext } from '../../engine/actions/action-context.js';
import { textAt } from '../../engine/data/json-path.js';
import { manifestIn } from '../../sdk/project-files.js';
import { commandLine } from '../../sdk/report.js';
import { dropsExitCode } from '../check/run-command.js';
import { checksSettings } from '../check/sources.js';
import { detectTestCommand } from '../check/test-command.js';
import { pathInside, projectPath } from '../file/path-guard.js';
import { hasSeparator, OWN_SCRIPT, type Runner, runnerCalledBy } from './runners.js';

export interface Selection {
  readonly command?: string | null;
  readonly files?: readonly string[];
  readonly pattern?: string | null;
}

/** A shell command, and the data that is handed to it apart from its text. */
export interface Invocation {
  readonly script: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** What a person would type to run the same. */
  readonly shown: string;
  readonly runner: string;
  /** The files or the pattern reached the runner. */
  readonly narrowed: boolean;
  /** Whose the exit code is: `doubtful` when another program may come after the runner, `dropped` when it is always 0. */
  readonly exitCode: 'own' | 'doubtful' | 'dropped';
}

const PACKAGE_SCRIPT = /^(?:\w+=\S*\s+)*(npm|pnpm|yarn|bun(?= run))\s+(?:-\S+\s+)*(?:run(?:-script)?\s+)?([\w:.-]+)/;
/** Unlike `pnpm run test`, this refuses an option that pnpm does not know. */
const PNPM_TEST = /\bpnpm test(?=\s|$)/;
const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/g;
/** After any of these, an added argument would not reach the runner. */
const NOT_PLAIN = /[|#()`]|[;&]\s*$|\b(?:fi|done|esac)\s*$/;
const MOST_NESTED_SCRIPTS = 5;
const FILTER_VARIABLE = 'FIXBOOK_TEST_FILTER';

/** Works out how to run the selected tests, or gives null when the project has no test command. */
export function invocationOf({ command, files = [], pattern }: Selection, context: ActionContext): Invocation | null {
  const chosen = command?.trim() || (context.settings(checksSettings).test ?? detectTestCommand(context.root));
  if (chosen === null) return null;
  const script = typeof chosen === 'string' ? chosen.trim() : commandLine(chosen);
  const paths = files.map((file) => asArgument(file, context.root));

  const chain = followScripts(script, context.root);
  const call = lastCommand(chain.at(-1) ?? script);
  const anywhere = runnerCalledBy(unquoted(chain.join('\n')));
  const runner = runnerCalledBy(call);
  const isPlain =
    !chain.some((text) => NOT_PLAIN.test(unquoted(text))) && (runner !== OWN_SCRIPT || anywhere === runner);
  const whole: Invocation = {
    script,
    args: [],
    env: {},
    shown: script,
    runner: (runner === OWN_SCRIPT ? anywhere : runner).name,
    narrowed: false,
    exitCode: exitCodeOf(chain.map(unquoted)),
  };
  // A package manager that a script calls may keep the options for itself.
  const losesOptions = chain.slice(1, -1).some((text) => needsSeparator(lastCommand(text)) || PNPM_TEST.test(text));
  if (!isPlain || losesOptions) return whole;

  const selected = paths.length > 0 ? runner.files(paths, call) : [];
  const filter = pattern ? runner.filter(pattern, call) : [];
  if (selected.length + filter.length === 0) return whole;
  return { ...whole, ...narrow(chain, runner, selected, filter, context.root), narrowed: true };
}

function exitCodeOf(chain: readonly string[]): Invocation['exitCode'] {
  if (chain.some(dropsExitCode)) return 'dropped';
  return chain.some((text) => /[|;\n]/.test(text)) ? 'doubtful' : 'own';
}

type Narrowed = Pick<Invocation, 'script' | 'args' | 'env' | 'shown'>;

function narrow(chain: string[], runner: Runner, selected: string[], filter: string[], root: string): Narrowed {
  const [script = '', inner = script] = [chain[0], chain.at(-1)];
  if (runner.name === 'node:test' && filter[0] && /\s--test\s(?:.*\s)?[^-\s]/.test(inner)) {
    // Node reads no option that follows a path, so the filter has to go inside the command.
    const hasSetUp = chain.length > 1 && textAt(manifestIn(root), 'scripts', 'pretest') !== '';
    const withFilter = (word: string): string =>
      `${hasSetUp ? 'npm run pretest && ' : ''}${inner.replace(/\s--test(?=\s)/, (flag) => `${flag} ${word}`)}`;
    return {
      script: withFilter(`"$${FILTER_VARIABLE}"`),
      args: selected,
      env: { [FILTER_VARIABLE]: filter[0] },
      shown: `${withFilter(commandLine(filter))} ${commandLine(selected)}`.trim(),
    };
  }
  const own = runner.name === 'cargo' ? [...selected, ...filter] : [...filter, ...selected];
  const args = needsSeparator(lastCommand(script)) ? ['--', ...own] : own;
  const namesPackages = runner.name === 'go' && selected.length > 0;
  const start = (namesPackages ? script.replace(/\s\.\/\.\.\.$/, '') : script).replace(PNPM_TEST, 'pnpm run test');
  return { script: start, args, env: {}, shown: `${start} ${commandLine(args)}` };
}

/** The command, then each script of package.json that it leads to. */
function followScripts(command: string, root: string): string[] {
  const manifest = manifestIn(root);
  const chain = [command];
  while (chain.length <= MOST_NESTED_SCRIPTS) {
    const name = PACKAGE_SCRIPT.exec(lastCommand(chain.at(-1) ?? ''))?.[2];
    const script = name ? textAt(manifest, 'scripts', name).trim() : '';
    if (script === '') break;
    chain.push(script);
  }
  return chain;
}

const unquoted = (command: string): string => command.replace(QUOTED, "''");
const lastCommand = (command: string): string =>
  (
    unquoted(command)
      .split(/&&|[;\n]/)
      .at(-1) ?? ''
  ).trim();
const needsSeparator = (command: string): boolean =>
  PACKAGE_SCRIPT.exec(command)?.[1] === 'npm' && !hasSeparator(command);

/** A path inside the project, which no program can take for an option. */
function asArgument(file: string, root: string): string {
  const path = projectPath(root, pathInside(root, file));
  return /^[-@]/.test(path) ? `./${path}` : path;
}
