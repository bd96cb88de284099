import { Flags, type Interfaces, Parser } from '@oclif/core';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { isPath } from '../engine/playbook/shelf.js';
import { type LoadedPlaybook, loadPlaybook } from '../runtime/index.js';
import { shelfOf } from '../runtime/project/project.js';
import { BaseCommand, type Report } from './base-command.js';
import { playbookHelp } from './output/playbook-help.js';
import { formatProblem } from './output/problems.js';
import { colorsFor } from './output/terminal.js';
import { flagsOf, type GivenInputs } from './playbook-flags.js';
import { explainUsage } from './usage-errors.js';

export const agentFlag = Flags.string({
  helpValue: 'NAME',
  description: "The agent to use in place of the config's: a kind, or a name under `agents`.",
});

export interface Invocation<Own extends Interfaces.FlagInput> {
  readonly loaded: LoadedPlaybook;
  /** The command's own flags. */
  readonly own: Interfaces.InferredFlags<Own>;
  /** What was given for the playbook's inputs. */
  readonly given: GivenInputs;
}

/** The playbook and the project decide which other flags there are, so they are picked out before the rest is parsed. */
export function targetOf(
  argv: readonly string[],
  flags: Interfaces.FlagInput,
): { playbook?: string; cwd?: string; rest: string[] } {
  const valued = [
    '-C',
    ...Object.entries(flags).flatMap(([name, flag]) => (flag.type === 'option' ? `--${name}` : [])),
  ];
  const directories = argv.flatMap((word, position) =>
    word === '-C' || word === '--directory'
      ? (argv[position + 1] ?? [])
      : (/^(?:-C=?|--directory=)(.+)/.exec(word)?.[1] ?? []),
  );
  const cwd = directories.at(-1);
  const places = [...argv.keys()].filter(
    (position) => !argv[position]?.startsWith('-') && !valued.includes(argv[position - 1] ?? ''),
  );
  // A word after one of the playbook's own flags may be that flag's value.
  const followsFlag = (position: number): boolean => {
    const name = /^--([^=]+)$/.exec(argv[position - 1] ?? '')?.[1];
    return name !== undefined && !(name in flags);
  };
  const isPlaybook = (word: string): boolean =>
    isPath(word)
      ? /\.ya?ml$/.test(word)
      : shelfOf(cwd ?? '.')
          .names()
          .includes(word);
  const index =
    places.find((position) => !followsFlag(position) || isPlaybook(argv[position] ?? '')) ?? places[0] ?? -1;
  return { playbook: argv[index], cwd, rest: argv.filter((_, position) => position !== index) };
}

/** A command that takes a playbook, and that playbook's inputs as further flags. */
export abstract class PlaybookCommand<Own extends Interfaces.FlagInput> extends BaseCommand {
  static override strict = false;

  /** The command's flags that go to a playbook with an input of their name, since such playbooks had them first. */
  protected readonly yieldingFlags: readonly string[] = [];

  protected readonly load = loadPlaybook;

  protected abstract start(invocation: Invocation<Own>): Promise<Report>;

  protected async report(): Promise<Report> {
    this.parsed = true;
    const without = (names: readonly string[]): Interfaces.FlagInput =>
      Object.fromEntries(Object.entries(this.ctor.flags).filter(([name]) => !names.includes(name)));
    const { playbook, cwd, rest } = targetOf(this.argv, without(this.yieldingFlags));
    if (playbook === undefined)
      throw new FixbookError('bad-usage', 'Name a playbook to run.', { hint: '`fixbook list` shows them.' });
    const beforeDashes = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest;
    if (beforeDashes.includes('--help') || beforeDashes.includes('-h'))
      return this.#help(await loadPlaybook(playbook, { cwd }), playbook, beforeDashes.includes('--all'));

    const loaded = await this.load(playbook, { cwd });
    const flags = without(this.yieldingFlags.filter((name) => loaded.playbook.inputs.has(name)));
    const known = { ...flagsOf(loaded.playbook), ...flags };
    const parsed = await Parser.parse(rest, { flags: known, strict: false }).catch((error: unknown) => {
      throw explainUsage(error, Object.keys(known), `${this.id} ${playbook}`);
    });
    for (const warning of parsed.flags.quiet ? [] : loaded.warnings)
      process.stderr.write(`${formatProblem(warning, colorsFor(process.stderr))}\n\n`);
    const entries = Object.entries(parsed.flags);
    const own = Object.fromEntries(entries.filter(([name]) => name in flags)) as Interfaces.InferredFlags<Own>;
    const ofPlaybook = Object.fromEntries(entries.filter(([name]) => !(name in flags)));
    const given = { flags: ofPlaybook, positionals: parsed.argv as string[], root: loaded.project.root };
    return this.start({ loaded, own, given });
  }

  #help({ name, description, playbook, project }: LoadedPlaybook, asTyped: string, showsAll: boolean): Report {
    const terms = Object.entries(this.ctor.flags).map(([flag, declared]): [string, string] => [
      `${declared.char ? `-${declared.char}` : `--${flag}`}${declared.type === 'option' ? ` ${declared.helpValue}` : ''}`,
      declared.description ?? '',
    ]);
    return {
      json: { playbook: name, description, inputs: playbook.inputSchema, policy: Object.fromEntries(playbook.policy) },
      text: playbookHelp(`${this.id ?? 'run'} ${asTyped}`, playbook, project, terms, {
        colors: this.colors,
        showsAll,
      }),
    };
  }
}
