import { type Command, parse, type Word, type WordPart } from 'unbash';

export interface ShellWord {
  /** Without its quotes. */
  readonly value: string;
  readonly text: string;
  /** It has no glob, variable or substitution, so `value` is what the program gets. */
  readonly isFixed: boolean;
}

/** An argument list as a person would type it, and as a shell reads it back. */
export function quote(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

export const fixedWord = (value: string): ShellWord => ({ value, text: quote([value]), isFixed: true });
export const valuesOf = (words: readonly ShellWord[]): string[] => words.map(({ value }) => value);
export const shellText = (words: readonly ShellWord[]): string => words.map(({ text }) => text).join(' ');

function isFixed(parts: readonly WordPart[] = []): boolean {
  return parts.every((part) =>
    part.type === 'DoubleQuoted' ? isFixed(part.parts) : ['Literal', 'SingleQuoted'].includes(part.type),
  );
}

export function shellWord({ value, text, parts }: Word): ShellWord {
  return { value, text, isFixed: isFixed(parts) && !text.startsWith('~') };
}

export function wordsOf({ name, args }: Command): ShellWord[] {
  return [...(name ? [name] : []), ...args].map((word) => {
    if (word.type === 'Word') return shellWord(word);
    const value = word.value.type === 'Word' ? shellWord(word.value) : { value: '', isFixed: false };
    return { value: `${word.name}=${value.value}`, text: word.text, isFixed: value.isFixed };
  });
}

/** Every node of one type under a node, at any depth. */
export function nodesUnder<Node extends { type: string }>(wanted: Node['type'], node: unknown): Node[] {
  if (typeof node !== 'object' || node === null) return [];
  if (Array.isArray(node)) return node.flatMap((one) => nodesUnder<Node>(wanted, one));
  // Words work out their parts only when asked, so those are not among their own keys.
  const { type, parts, script } = node as { type?: string; parts?: unknown; script?: unknown };
  const below = nodesUnder<Node>(wanted, type === 'Word' ? parts : (script ?? Object.values(node)));
  return type === wanted ? [node as Node, ...below] : below;
}

export const commandsUnder = (node: unknown): Command[] => nodesUnder<Command>('Command', node);

/** Whether some text is whole: it leaves no quote, bracket or block open. */
export const parses = (text: string): boolean => !parse(text).errors?.length;

/**
 * The words of the command that an argument would reach if it were added to some text, each with its place there. None
 * after a pipe, a comment or a block, or where the command runs only when another has failed.
 */
export function lastCommandOf(text: string): (ShellWord & { readonly start: number })[] {
  const { commands, errors } = parse(text);
  const list = commands.at(-1)?.command;
  const chained = list?.type === 'AndOr' && !list.operators.includes('||') ? list.commands.at(-1) : list;
  // `time jest` is a pipeline of one.
  const last = chained?.type === 'Pipeline' && chained.commands.length === 1 ? chained.commands[0] : chained;
  if (errors?.length || last?.type !== 'Command' || !last.name || last.end !== text.trimEnd().length) return [];
  const nodes = [last.name, ...last.args];
  return wordsOf(last).map((word, index) => ({ ...word, start: nodes[index]?.pos ?? 0 }));
}

/** The words of every simple command in some text, however deep it lies. */
export function commandsIn(text: string): ShellWord[][] {
  return commandsUnder(parse(text))
    .map(wordsOf)
    .filter((words) => words.length > 0);
}
