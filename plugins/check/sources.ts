import { type ActionContext, defineSettings, type Format, setup, shell, type Tool } from '../../sdk/index.js';

const schemaOf = (format: { type: 'string' } | { enum: string[] }) =>
  ({
    type: 'object',
    description: "Names for your own checks. One with a tool's name, such as tsc, replaces that tool.",
    additionalProperties: {
      type: ['string', 'array', 'object'],
      description: 'A shell command, a program and its arguments, or a map with `run`.',
      pattern: '\\S',
      minItems: 1,
      items: { type: 'string' },
      properties: {
        run: {
          type: ['string', 'array'],
          pattern: '\\S',
          minItems: 1,
          items: { type: 'string' },
          description: 'The command.',
        },
        cwd: { type: 'string', description: 'The folder to run it in, from the root. Its paths are read from there.' },
        format: { ...format, description: 'The format of the report that it prints.' },
        pattern: {
          type: 'string',
          description:
            'In place of `format`: a regular expression for a line, with the groups `file`, `line`, `column`, `code` and `message`.',
        },
        fix: {
          type: ['string', 'array'],
          items: { type: 'string' },
          description: 'A command that makes its safe fixes, for the built-in fixer.',
        },
      },
      required: ['run'],
      additionalProperties: false,
    },
  }) as const;

export const checksSettings = defineSettings('checks', schemaOf({ type: 'string' }), {
  schemaWith: ({ formats }) => schemaOf({ enum: readableIn(formats) }),
});

export const readableIn = (formats: readonly Format[]): string[] =>
  formats.flatMap(({ name, read }) => (read ? name : []));

export type Command = string | readonly string[];

export interface DeclaredCheck {
  readonly run: Command;
  readonly cwd?: string;
  readonly format?: string;
  readonly pattern?: string;
  readonly fix?: Command;
}

export type ChecksConfig = Readonly<Record<string, DeclaredCheck>>;

/** The config's `checks`, each in its long form. */
export function declaredChecks(section: Readonly<Record<string, unknown>>): ChecksConfig {
  const inFull = (check: unknown): unknown =>
    typeof check === 'string' || Array.isArray(check) ? { run: check } : check;
  return Object.fromEntries(Object.entries(section).map(([name, check]) => [name, inFull(check) as DeclaredCheck]));
}

/** A config higher up in the repository counts only for a project that its manifest shows to be in that language. */
export function isConfiguredFor(tool: Tool, root: string): boolean {
  return (setup.hasAny(root, tool.inheritedWith ?? []) ? setup.foldersUpToRepository(root) : [root]).some((folder) =>
    tool.isConfigured(folder),
  );
}

/** What the names of checks are looked up in. */
export interface Known {
  readonly root: string;
  readonly tools: readonly Tool[];
  readonly formats: readonly Format[];
  readonly config: ChecksConfig;
}

export function knownTo({ root, provided, settings }: ActionContext): Known {
  return { root, tools: provided.tools, formats: provided.formats, config: declaredChecks(settings(checksSettings)) };
}

/** A lone `+`, with space on both sides or on neither. */
const PLUS = /(?<=[^\s+])(?:\+|\s+\+\s+)(?=[^\s+])/g;
const STARTS_A_COMMAND = /^(npm|npx|pnpm|yarn|bun|node|uv|python3?|pytest|make|go|cargo)( |\+|$)/;

/** Splits `eslint+tsc` or `tsc+npm test`. A `+` with neither a name beside it nor a command after it is left alone. */
function split(entry: string, isName: (text: string) => boolean): string[] {
  if (isName(entry)) return [entry];
  for (const { 0: match, index } of entry.matchAll(PLUS)) {
    const [left, right] = [entry.slice(0, index), entry.slice(index + match.length)];
    const startsAnother = isName(right.split('+')[0]?.trim() ?? '') || STARTS_A_COMMAND.test(right);
    // Within quotes, what is on its left does not parse.
    if (isName(left) || (startsAnother && shell.parses(left))) return [left, ...split(right, isName)];
  }
  return [entry];
}

/** The checks that some entries name, each once. `planned` are the names of those that were found in the project. */
export function sourceNames(
  entries: readonly string[],
  { tools, config }: Known,
  planned: readonly string[] = [],
): string[] {
  const names = new Set([...Object.keys(config), ...tools.map(({ name }) => name), ...planned]);
  return [...new Set(entries.flatMap((entry) => split(entry.trim(), (name) => names.has(name))).filter(Boolean))];
}
