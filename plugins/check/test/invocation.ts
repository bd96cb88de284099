import { relative, resolve } from 'node:path';
import { type ActionContext, argv, setup, shell } from '../../../sdk/index.js';
import { detectTestCommand } from '../plan/test-command.js';
import { type DeclaredCheck, knownTo } from '../sources.js';
import { buildToolTests } from './build-tools.js';
import { OWN_SCRIPT, type Runner, runnerIn } from './runners.js';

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

/** Some shell text, and the command in it that would take an added argument. */
interface Link {
  readonly text: string;
  readonly last: ReturnType<typeof shell.lastCommandOf>;
}

const MOST_NESTED_SCRIPTS = 5;

/** Works out how to run the selected tests, or gives null when the project has no test command. */
export function invocationOf({ command, files = [], pattern }: Selection, context: ActionContext): Invocation | null {
  const declared = command?.trim() ? undefined : knownTo(context).config.test;
  const chosen =
    command?.trim() ||
    (declared?.run ?? detectTestCommand(context.root, context.provided.tools) ?? buildToolTests(context.root));
  const folder = resolve(context.root, declared?.cwd ?? '.');
  if (chosen === null) return null;
  const script = typeof chosen === 'string' ? chosen.trim() : shell.quote(chosen);
  const paths = files.map((file) => argv.path(relative(folder, context.files.resolve(file)) || '.'));

  const chain = followScripts(script, folder);
  const call = chain.at(-1)?.last ?? [];
  const runner = runnerIn([call]);
  const named = runner === OWN_SCRIPT ? runnerIn(chain.flatMap(({ text }) => shell.commandsIn(text))) : runner;
  const whole: Invocation = { declared, shown: script, runner: named.name, narrowed: false };
  // A package manager that a script calls may keep the options for itself.
  const losesOptions = chain.slice(1, -1).some(({ last }) => needsSeparator(last) || bareTestIn(last));
  if (named !== runner || losesOptions || chain.some(({ last }) => last.length === 0)) return whole;

  const selected = paths.length > 0 ? runner.files(paths, hasSeparator(call)) : [];
  const filter = pattern ? runner.filter(pattern, hasSeparator(call)) : [];
  if (selected.length + filter.length === 0) return whole;
  return { ...whole, shown: narrow(chain, runner, selected, filter, folder), narrowed: true };
}

function narrow(
  chain: readonly [Link, ...Link[]],
  { name }: Runner,
  selected: string[],
  filter: string[],
  root: string,
): string {
  const [outer, inner] = [chain[0], chain.at(-1) ?? chain[0]];
  const flag = inner.last.find(({ value }) => value === '--test');
  const hasPath = flag && inner.last.some(({ start, text }) => start > flag.start && text[0] !== '-');
  if (name === 'node:test' && hasPath && filter[0]) {
    // Node reads no option that follows a path, so the filter has to go inside the command.
    const setUp = chain.length > 1 && setup.scriptIn(root, 'pretest') ? 'npm run pretest && ' : '';
    return `${setUp}${replaced(inner.text, flag, `--test ${shell.quote(filter)}`)} ${shell.quote(selected)}`.trim();
  }
  const own = name === 'cargo' ? [...selected, ...filter] : [...filter, ...selected];
  const allPackages = outer.last.slice(-1).find(({ text }) => name === 'go' && selected[0] && text === './...');
  const start = replaced(replaced(outer.text, allPackages, ''), bareTestIn(outer.last), 'run test').trimEnd();
  return `${start} ${shell.quote(needsSeparator(outer.last) ? ['--', ...own] : own)}`;
}

/** The command, then each script of package.json that it leads to. */
function followScripts(text: string, root: string, depth = 0): [Link, ...Link[]] {
  const last = shell.lastCommandOf(text);
  const name = (last.length > 0 ? [last] : shell.commandsIn(text)).map(scriptCalledBy).findLast(Boolean);
  const script = name && depth < MOST_NESTED_SCRIPTS ? setup.scriptIn(root, name) : '';
  return [{ text, last }, ...(script ? followScripts(script, root, depth + 1) : [])];
}

function scriptCalledBy(words: readonly shell.Word[]): string | undefined {
  const [manager = '', verb, name] = shell.valuesOf(words).filter((word) => !word.startsWith('-'));
  const isRun = verb === 'run' || verb === 'run-script';
  // Without `run`, `bun test` is Bun's own runner.
  if (!['npm', 'pnpm', 'yarn'].includes(manager) && !(manager === 'bun' && isRun)) return undefined;
  return isRun ? name : verb;
}

const replaced = (text: string, word: Link['last'][number] | undefined, by: string): string =>
  word ? text.slice(0, word.start) + by + text.slice(word.start + word.text.length) : text;
const hasSeparator = (words: Link['last']): boolean => shell.valuesOf(words).includes('--');
const needsSeparator = (words: Link['last']): boolean => words[0]?.value === 'npm' && !hasSeparator(words);
/** Unlike `pnpm run test`, `pnpm test` refuses an option that pnpm does not know. */
const bareTestIn = (words: Link['last']): Link['last'][number] | undefined =>
  words.find(({ value }, at) => value === 'test' && words[at - 1]?.value === 'pnpm');
