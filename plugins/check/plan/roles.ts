// What a command that is no known tool is for, going by the words in its name.
import { basename } from 'node:path';
import micromatch from 'micromatch';
import type { Job, Vocabulary } from './job.js';

export type Role = Job['role'] | 'never';

type Meaning = (typeof MEANINGS)[number];

/** A word with several meanings has the first. */
const MEANINGS = ['never', 'rewrite', 'chore', 'check', 'test', 'build'] as const;
/** These only start what comes after them. */
const LAUNCHER =
  /^(node|tsx|ts-node|python[\d.]*|sh|bash|env|cross-env|time|npx|bunx|uvx?|poetry|npm|pnpm|yarn|bun|make|run|exec|dlx)$/;

/** `check-types`, `checkTypes` and `scripts/check_types.sh` all have the words `check` and `types`. */
function wordsOf(name: string): string[] {
  if (name.startsWith('-')) return name.split('=', 1);
  return basename(name)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

export interface NamedCommand {
  /** The program, module or script that does the work. */
  readonly program: string;
  /** What may be its subcommands, and its flags. */
  readonly rest: readonly string[];
}

export function namesIn(argv: readonly string[]): NamedCommand {
  const words = argv.filter((word) => !/^-|^\w+=/.test(word));
  const [program = words[0] ?? '', ...args] = words.slice(words.findIndex((word) => !LAUNCHER.test(word)));
  return {
    program,
    rest: [...args.slice(0, 2).filter((word) => !/[/.*]/.test(word)), ...argv.filter((word) => word.startsWith('-'))],
  };
}

interface Matcher {
  readonly meaning: Meaning;
  readonly isFlag: boolean;
  matches(word: string): boolean;
}

export class Roles {
  readonly #matchers: readonly Matcher[];

  constructor(vocabulary: Vocabulary) {
    this.#matchers = MEANINGS.flatMap((meaning) =>
      vocabulary[meaning].map((glob) => ({ meaning, isFlag: glob.startsWith('-'), matches: micromatch.matcher(glob) })),
    );
  }

  /** Of a script or a target. The first word that says anything decides, so `generate:types` builds. */
  ofName(...names: readonly string[]): Role {
    const said = this.#said(names);
    return said.includes('never') ? 'never' : (said.find(isRole) ?? 'other');
  }

  /** Whether a name has a word for a check in it, whatever else it says, as `typecheck:prod` has. */
  mentionsCheck(name: string): boolean {
    return this.#said([name]).includes('check');
  }

  /** Of some commands, in scripts of these names. */
  ofCommands(commands: readonly NamedCommand[], scripts: readonly string[]): Role {
    const own = commands.flatMap((command) => this.#ofCommand(command) ?? []);
    if (own.includes('never') || this.ofName(...scripts) === 'never') return 'never';
    return own.find(isRole) ?? (own.length > 0 && commands.length === 1 ? 'other' : this.ofName(...scripts.slice(-1)));
  }

  /** A subcommand does not make it a check, or `rm -r lint` would be one. Its program's name or a flag does. */
  #ofCommand({ program, rest }: NamedCommand): Meaning | undefined {
    const [named, added] = [this.#said([program]), this.#said(rest)];
    const said = [...named, ...added];
    if (said.includes('never')) return 'never';
    if (said.includes('rewrite')) return said.includes('check') ? 'check' : 'never';
    const byFlag = this.#said(rest.filter((word) => word.startsWith('-')));
    return [...byFlag, ...named, ...added.filter((meaning) => meaning !== 'check')][0];
  }

  #said(names: readonly string[]): Meaning[] {
    return names.flatMap(wordsOf).flatMap((word) => {
      const fits = ({ isFlag, matches }: Matcher): boolean => isFlag === word.startsWith('-') && matches(word);
      return this.#matchers.find(fits)?.meaning ?? [];
    });
  }
}

function isRole(meaning: Meaning): meaning is Meaning & Role {
  return meaning !== 'chore' && meaning !== 'rewrite';
}
