// Reads shell text into the straight run of commands that it is, or says that it is not one.
import { type AndOr, type Command, type Pipeline, type PipelineNode, parse, type Statement } from 'unbash';
import { commandsIn } from './commands.js';
import { commandsUnder, nodesUnder, shellWord, wordsOf } from './tree.js';
import { type ShellWord, valuesOf } from './words.js';

export interface Stage {
  /** Without a trailing `| tee` or `|| true`. */
  readonly text: string;
  /** Of a simple command, and else none. */
  readonly words: readonly ShellWord[];
  readonly env: Readonly<Record<string, string>>;
  /** What is inside `( )`. */
  readonly inner?: readonly Stage[];
  /** Its output went through `tee` or the like, so the project never went by its exit code. */
  readonly isPiped?: boolean;
  /** It runs only when the stages before it have passed. */
  readonly isGuarded: boolean;
  /** By `|| true`, or to that of a later command. */
  readonly losesExitCode: boolean;
}

/** At the end of a pipe, these only show or save what they are given. */
const DISPLAYS = ['tee', 'cat', 'tail', 'head'];
const CHANGES_THE_SHELL = [
  'cd',
  'pushd',
  'popd',
  'export',
  'unset',
  'source',
  '.',
  'eval',
  'trap',
  'read',
  'shift',
  'shopt',
  'alias',
  'local',
  'declare',
  'return',
];

/** Whether a pipe in some text ends in `tee` or the like, whose exit code then stands for the whole. */
export function pipesToDisplay(text: string): boolean {
  const ends = nodesUnder<Pipeline>('Pipeline', parse(text)).flatMap(({ commands }) => commands.slice(1).slice(-1));
  // `head` ends the commands before it early, which is no failure.
  return ends.some(
    (end) => end.type === 'Command' && end.name?.value !== 'head' && DISPLAYS.includes(end.name?.value ?? ''),
  );
}

/** Whether some text can exit with 0 although a command in it failed. */
export function mayHideFailure(text: string): boolean {
  const { commands } = parse(text);
  const isPlain = (node: PipelineNode | AndOr): boolean =>
    node.type === 'AndOr' ? !node.operators.includes('||') && node.commands.every(isPlain) : node.type === 'Command';
  const stopsAtFailure = commands.length < 2 || commandsIn(text).some(setsErrExit);
  return !stopsAtFailure || !commands.every(({ command }) => isPlain(command));
}

function setsErrExit(words: readonly ShellWord[]): boolean {
  return words[0]?.value === 'set' && words.some(({ value }) => /^-\w*e|^errexit$/.test(value));
}

/** `stopsAtFailure` is as under `set -e`. Null when the text does not parse, or only a shell can tell what it does. */
export function stagesOf(text: string, stopsAtFailure = false): Stage[] | null {
  const { commands, errors } = parse(text);
  if (errors?.length) return null;
  // Were a command run apart from its `> log`, a later one that reads the log would find none.
  const all = commandsUnder(commands);
  const isTee = (command: Command): boolean => command.name?.value === 'tee';
  const saved = all.flatMap((command) => [
    ...command.redirects.flatMap((one) =>
      one.type === 'Redirect' && !one.operator.endsWith('&') ? (one.target?.value ?? []) : [],
    ),
    ...(isTee(command) ? valuesOf(wordsOf(command)).slice(1) : []),
  ]);
  const read = new Set(all.filter((command) => !isTee(command)).flatMap((command) => valuesOf(wordsOf(command))));
  return saved.some((file) => read.has(file)) ? null : listOf(commands, text, stopsAtFailure);
}

function listOf(statements: readonly Statement[], source: string, stopsAtFirst: boolean): Stage[] | null {
  const stages: Stage[] = [];
  let stops = stopsAtFirst;
  for (const [index, { command, background }] of statements.entries()) {
    if (background) return null;
    const { links, isDropped } = chainOf(command);
    const isPassedOver = !stops && index < statements.length - 1;
    for (const [at, link] of links.entries()) {
      const stage = stageOf(link, source, stops);
      if (!stage) return null;
      stops ||= setsErrExit(stage.words);
      stages.push({ ...stage, isGuarded: at > 0 || stops, losesExitCode: isDropped || isPassedOver });
    }
  }
  return stages;
}

/** The commands of `a && b`, which may end in an `||` that only prints, passes or fails. */
function chainOf(node: PipelineNode | AndOr): { links: readonly (PipelineNode | AndOr)[]; isDropped: boolean } {
  if (node.type !== 'AndOr') return { links: [node], isDropped: false };
  const firstOr = node.operators.indexOf('||');
  if (firstOr < 0) return { links: node.commands, isDropped: false };
  const otherwise = commandsUnder(node.commands.at(-1)).map((command) => valuesOf(wordsOf(command)));
  const onlyEnds = otherwise.every(([name = '']) => ['true', ':', 'echo', 'printf', 'exit', 'false'].includes(name));
  if (firstOr < node.operators.length - 1 || !onlyEnds) return { links: [node], isDropped: false };
  const fails = otherwise.some(([name, code]) => name === 'false' || (name === 'exit' && code !== '0'));
  return { links: node.commands.slice(0, -1), isDropped: !fails };
}

function stageOf(
  node: PipelineNode | AndOr,
  source: string,
  stops: boolean,
): Omit<Stage, 'isGuarded' | 'losesExitCode'> | null {
  const text = source.slice(node.pos, node.end);
  if (node.type === 'Pipeline' && node.commands[0] && !node.prefixes.some(({ type }) => type === 'Negation')) {
    const displays = node.commands
      .slice(1)
      .every((one) => one.type === 'Command' && DISPLAYS.includes(one.name?.value ?? ''));
    const first = displays ? stageOf(node.commands[0], source, stops) : undefined;
    if (first !== undefined) return first && { ...first, isPiped: node.commands.length > 1 };
  }
  if (node.type === 'Subshell')
    return { text, words: [], env: {}, inner: listOf(node.body.commands, source, stops) ?? undefined };
  if (
    node.type === 'Command' &&
    node.redirects.every(({ type, operator }) => type === 'Redirect' && !operator.startsWith('<'))
  ) {
    const env = environmentOf(node);
    if (env) return { text, words: wordsOf(node), env };
  }
  // A here-document's text lies beyond the end of its command.
  const hasHereDoc = commandsUnder(node).some(({ redirects }) => redirects.some(({ type }) => type === 'HereDoc'));
  const reachesOn = commandsUnder(node).some(({ name }) => !name || CHANGES_THE_SHELL.includes(name.value));
  return node.type === 'Function' || hasHereDoc || reachesOn ? null : { text, words: [], env: {} };
}

/** The variables set before a command, or null when one has to be worked out. */
function environmentOf({ prefix }: Command): Record<string, string> | null {
  const entries = prefix.flatMap((one) => (one.type === 'Assignment' ? [one] : []));
  const values = entries.map(({ name, value, append }) =>
    value.type === 'Word' && !append && shellWord(value).isFixed ? ([name, value.value] as const) : null,
  );
  return values.every((value) => value !== null) ? Object.fromEntries(values) : null;
}

/** Whether what comes after this program depends on it in ways that only a shell can tell, as with `cd`. */
export function changesTheShell(program: string): boolean {
  return CHANGES_THE_SHELL.includes(program);
}
