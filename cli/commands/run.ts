import { Flags, type Interfaces, Parser } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { isPath } from '../../engine/playbook/shelf.js';
import { type LoadedPlaybook, loadPlaybook, runPlaybook } from '../../runtime/index.js';
import { configPolicyOf, parseAssignments } from '../../runtime/project/policy-overrides.js';
import { shelfOf } from '../../runtime/project/project.js';
import { BaseCommand, playbookArgument, type Report, setFlag } from '../base-command.js';
import { playbookHelp } from '../output/playbook-help.js';
import { formatProblem } from '../output/problems.js';
import { colorsFor } from '../output/terminal.js';
import { flagsOf, inputsFrom } from '../playbook-flags.js';
import { explainUsage } from '../usage-errors.js';
import { parseBudget, watchFlags, watchRun } from '../watch-run.js';

const flags = {
  set: setFlag,
  inputs: Flags.string({ helpValue: 'FILE|-', description: "Read the playbook's inputs from a YAML or JSON file." }),
  agent: Flags.string({ helpValue: 'NAME', description: "The agent to use, in place of the config's." }),
  'dry-run': Flags.boolean({ description: 'Say what would be done, and change nothing.' }),
  ...watchFlags,
};

/** The playbook and the project decide which other flags there are, so they are picked out before the rest is parsed. */
export function targetOf(argv: readonly string[]): { playbook?: string; cwd?: string; rest: string[] } {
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

export class Run extends BaseCommand {
  static override summary = 'Run a playbook.';
  static override description =
    "The playbook's inputs are flags too. `fixbook run <playbook> --help` lists them, with its policy.";
  static override examples = [
    '<%= config.bin %> run health-fix',
    '<%= config.bin %> run health-fix --error-source eslint+tsc --set commit=none',
    '<%= config.bin %> run ./my-playbook.yaml --dry-run',
  ];
  static override args = { playbook: playbookArgument };
  static override flags = flags;
  static override strict = false;

  protected async report(): Promise<Report> {
    this.parsed = true;
    const { playbook, cwd, rest } = targetOf(this.argv);
    if (playbook === undefined)
      throw new FixbookError('bad-usage', 'Name a playbook to run.', { hint: '`fixbook list` shows them.' });
    const loaded = await loadPlaybook(playbook, { cwd });
    const beforeDashes = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest;
    if (beforeDashes.includes('--help') || beforeDashes.includes('-h')) return this.#help(loaded);

    const known = { ...flagsOf(loaded.playbook), ...flags };
    const parsed = await Parser.parse(rest, { flags: known, strict: false }).catch((error: unknown) => {
      throw explainUsage(error, Object.keys(known), `run ${playbook}`);
    });
    const given = parsed.flags as Interfaces.InferredFlags<typeof flags>;
    const ofPlaybook = Object.fromEntries(Object.entries(parsed.flags).filter(([name]) => !(name in flags)));
    const options = {
      inputs: await inputsFrom(loaded.playbook, {
        flags: ofPlaybook,
        positionals: parsed.argv as string[],
        file: given.inputs,
        root: loaded.project.root,
      }),
      policy: parseAssignments(loaded.playbook, given.set),
      budget: parseBudget(given.budget),
      agent: given.agent,
      dryRun: given['dry-run'],
    };
    for (const warning of given.quiet ? [] : loaded.warnings)
      process.stderr.write(`${formatProblem(warning, colorsFor(process.stderr))}\n\n`);
    return watchRun(given, (watch) => runPlaybook(loaded, { ...options, ...watch }));
  }

  #help({ name, description, playbook, project }: LoadedPlaybook): Report {
    const terms = Object.entries(flags).map(([flag, declared]): [string, string] => [
      `${declared.char ? `-${declared.char}` : `--${flag}`}${declared.type === 'option' ? ` ${declared.helpValue}` : ''}`,
      declared.description ?? '',
    ]);
    return {
      json: { playbook: name, description, inputs: playbook.inputSchema, policy: Object.fromEntries(playbook.policy) },
      text: playbookHelp(playbook, configPolicyOf(project), terms, this.colors),
    };
  }
}
