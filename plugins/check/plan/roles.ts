// What a command that is no known tool is for, going by the words in its name.
import { basename } from 'node:path';
import micromatch from 'micromatch';
import type { Job, Vocabulary } from './job.js';

export type Role = Job['role'] | 'never';

type Meaning = (typeof MEANINGS)[number];

/** A word with several meanings has the first. */
const MEANINGS = ['never', 'chore', 'check', 'test', 'build'] as const;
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

export class Roles {
  readonly #matchers: readonly { readonly role: Meaning; readonly matches: (word: string) => boolean }[];

  constructor(vocabulary: Vocabulary) {
    this.#matchers = MEANINGS.flatMap((role) =>
      vocabulary[role].map((glob) => ({ role, matches: micromatch.matcher(glob) })),
    );
  }

  /** Of a script or a target. The first word that says anything decides, so `generate:types` builds. */
  ofName(...names: readonly string[]): Role {
    const [role = 'other'] = this.#said(names);
    return role === 'chore' ? 'other' : role;
  }

  /** Of some commands, in scripts of these names. Only a program's own name makes it a check: `rm -r lint` is none. */
  ofCommands(commands: readonly NamedCommand[], scripts: readonly string[]): Role {
    const own = commands.flatMap(({ program, rest }) => [
      ...this.#said([program]),
      ...this.#said(rest).filter((role) => role !== 'check'),
    ]);
    if (own.includes('never') || this.ofName(...scripts) === 'never') return 'never';
    const role = own.find((one) => one !== 'chore');
    return role ?? (own.length > 0 && commands.length === 1 ? 'other' : this.ofName(...scripts.slice(-1)));
  }

  #said(names: readonly string[]): Meaning[] {
    const roles = names.flatMap(wordsOf).flatMap((word) => {
      const role = this.#matchers.find(({ matches }) => matches(word))?.role;
      return role && (role === 'never' || !word.startsWith('-')) ? role : [];
    });
    return roles.includes('never') ? ['never'] : roles;
  }
}
