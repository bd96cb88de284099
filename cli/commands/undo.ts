import { Args, Flags } from '@oclif/core';
import { refuseToUndoBatch } from '../../runtime/batch/stored-batch.js';
import { undoRun } from '../../runtime/runs/undo-run.js';
import { BaseCommand, commonFlags, findRun, type Report, runArgument } from '../base-command.js';
import { canAsk, confirm, plain } from '../output/terminal.js';

export class Undo extends BaseCommand {
  static override summary = 'Take back what a run did to the files.';
  static override description =
    'Your other work stays as it is. The commits of the run go too, unless they have been pushed or built on.';
  static override args = {
    run: Args.string({ description: runArgument.description, required: true, ignoreStdin: true }),
  };
  static override flags = {
    approve: Flags.boolean({ description: 'Overwrite files that have changed again since, after saving a copy.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Undo);
    const notify = (message: string): void => void process.stderr.write(`${plain(message)}\n`);
    const asks = canAsk() && !flags.json;
    const consent = async (question: string): Promise<boolean> => flags.approve || (asks && (await confirm(question)));
    const run = findRun(args.run, flags.directory);
    refuseToUndoBatch(run);
    const result = await undoRun(run, { notify }, consent);
    return {
      json: result,
      text: asks && !result.undone ? 'Nothing was changed.' : plain(result.message),
      exit: result.undone ? 0 : 1,
    };
  }
}
