import { Args, Command, Flags } from '@oclif/core';
import { rootOf } from '../runtime/project/project.js';
import { RunStore, type StoredRun } from '../runtime/runs/run-store.js';
import { colorsFor } from './output/terminal.js';

export const commonFlags = {
  directory: Flags.string({
    char: 'C',
    helpValue: 'DIR',
    description: "The project's folder, in place of the current one.",
  }),
  json: Flags.boolean({ description: 'Print one JSON value, on failure too.' }),
};

export function repeatable(helpValue: string, description: string) {
  return Flags.string({ helpValue, description, multiple: true, multipleNonGreedy: true });
}

export const setFlag = repeatable('KEY=VALUE', 'Change a policy value. <playbook>.<key> reaches a called playbook.');
export const stepsFlag = Flags.boolean({
  description: 'Show every step, with each rule that was tried and its facts.',
});
export const runArgument = Args.string({
  description: 'A run: its id, a unique prefix of it, or `last`.',
  default: 'last',
  ignoreStdin: true,
});
export const playbookArgument = Args.string({
  description: "A playbook's name, or the path of its file.",
  required: true,
  ignoreStdin: true,
});

/** What a command came to. */
export interface Report {
  readonly json: unknown;
  /** For stdout. Text from data must already have been made `plain`. */
  readonly text: string | Buffer;
  readonly exit?: number;
}

export abstract class BaseCommand extends Command {
  protected readonly colors = colorsFor(process.stdout);

  protected abstract report(): Promise<Report>;

  async run(): Promise<void> {
    const { json, text, exit = 0 } = await this.report();
    if (wantsJson(this.argv)) process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);
    else if (text.length > 0) process.stdout.write(typeof text === 'string' ? `${text.trimEnd()}\n` : text);
    process.exitCode = exit;
  }

  /** `main` reports every failure, in one way. */
  protected override async catch(error: Error): Promise<never> {
    throw error;
  }
}

export function wantsJson(argv: readonly string[]): boolean {
  const end = argv.indexOf('--');
  return argv.slice(0, end === -1 ? undefined : end).includes('--json');
}

export function storeAt(directory: string | undefined): RunStore {
  return new RunStore(rootOf({ cwd: directory }));
}

export function findRun(reference: string, directory: string | undefined): StoredRun {
  return storeAt(directory).find(reference);
}
