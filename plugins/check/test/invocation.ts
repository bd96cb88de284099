import { relative, resolve } from 'node:path';
import { type ActionContext, argv, setup, shell, textAt } from '../../../sdk/index.js';
import { detectTestCommand } from '../plan/test-command.js';
import { type DeclaredCheck, knownTo } from '../sources.js';
import { hasSeparator, OWN_SCRIPT, type Runner, runnerCalledBy } from './runners.js';

export interface Selection {
  readonly command?: string | null;
  readonly files?: readonly string[];
  readonly pattern?: string | null;
}

export interface Invocation {
  /** The shell command, as a person would type it. */
  readonly shown: string;
  /** Its folder and format, where the config gives them. */
  readonly declared?: DeclaredCheck;
  readonly runner: string;
  /** The files or the pattern reached the runner. */
  readonly narrowed: boolean;
}

const PACKAGE_SCRIPT = /^(?:\w+=\S*\s+)*(npm|pnpm|yarn|bun(?= run))\s+(?:-\S+\s+)*(?:run(?:-script)?\s+)?([\w:.-]+)/;
/** Unlike `pnpm run test`, this refuses an option that pnpm does not know. */
const PNPM_TEST = /\bpnpm test(?=\s|$)/;
const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/g;
/** After any of these, an added argument would not reach the runner. */
const NOT_PLAIN = /[|#()`]|[;&]\s*$|\b(?:fi|done|esac)\s*$/;
const MOST_NESTED_SCRIPTS = 5;

/** Works out how to run the selected tests, or gives null when the project has no test command. */
export function invocationOf({ command, files = [], pattern }: Selection, context: ActionContext): Invocation | null {
  const declared = command?.trim() ? undefined : knownTo(context).config.test;
  const chosen = command?.trim() || (declared?.run ?? detectTestCommand(context.root, context.provided.tools));
  const folder = resolve(context.root, declared?.cwd ?? '.');
  if (chosen === null) return null;
  const script = typeof chosen === 'string' ? chosen.trim() : shell.quote(chosen);
  const paths = files.map((file) => argv.path(relative(folder, context.files.resolve(file)) || '.'));

  const chain = followScripts(script, folder);
  const call = lastCommand(chain.at(-1) ?? script);
  const anywhere = runnerCalledBy(unquoted(chain.join('\n')));
  const runner = runnerCalledBy(call);
  const isPlain =
    !chain.some((text) => NOT_PLAIN.test(unquoted(text))) && (runner !== OWN_SCRIPT || anywhere === runner);
  const whole: Invocation = {
    declared,
    shown: script,
    runner: (runner === OWN_SCRIPT ? anywhere : runner).name,
    narrowed: false,
  };
  // A package manager that a script calls may keep the options for itself.
  const losesOptions = chain.slice(1, -1).some((text) => needsSeparator(lastCommand(text)) || PNPM_TEST.test(text));
  if (!isPlain || losesOptions) return whole;

  const selected = paths.length > 0 ? runner.files(paths, call) : [];
  const filter = pattern ? runner.filter(pattern, call) : [];
  if (selected.length + filter.length === 0) return whole;
  return { ...whole, shown: narrow(chain, runner, selected, filter, folder), narrowed: true };
}

function narrow(chain: string[], runner: Runner, selected: string[], filter: string[], root: string): string {
  const [script = '', inner = script] = [chain[0], chain.at(-1)];
  if (runner.name === 'node:test' && filter[0] && /\s--test\s(?:.*\s)?[^-\s]/.test(inner)) {
    // Node reads no option that follows a path, so the filter has to go inside the command.
    const hasSetUp = chain.length > 1 && textAt(setup.manifestIn(root), 'scripts', 'pretest') !== '';
    const filtered = inner.replace(/\s--test(?=\s)/, (flag) => `${flag} ${shell.quote(filter)}`);
    return `${hasSetUp ? 'npm run pretest && ' : ''}${filtered} ${shell.quote(selected)}`.trim();
  }
  const own = runner.name === 'cargo' ? [...selected, ...filter] : [...filter, ...selected];
  const args = needsSeparator(lastCommand(script)) ? ['--', ...own] : own;
  const namesPackages = runner.name === 'go' && selected.length > 0;
  const start = (namesPackages ? script.replace(/\s\.\/\.\.\.$/, '') : script).replace(PNPM_TEST, 'pnpm run test');
  return `${start} ${shell.quote(args)}`;
}

/** The command, then each script of package.json that it leads to. */
function followScripts(command: string, root: string): string[] {
  const manifest = setup.manifestIn(root);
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
