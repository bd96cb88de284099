import { Args, Flags } from '@oclif/core';
import { describeLeaf } from '../../engine/rules/trace.js';
import { evaluateAt, momentOf } from '../../runtime/workbench/evaluate-on-run.js';
import { BaseCommand, commonFlags, findRun, type Report } from '../base-command.js';
import { colorsFor, plain } from '../output/terminal.js';

export class Eval extends BaseCommand {
  static override summary = "Try an expression, on a run's facts if one is named.";
  static override examples = [
    "<%= config.bin %> eval 'vars.now.errors.countBy(d, d.code)' --run last",
    "<%= config.bin %> eval 'conditions.stalled' --run last --at no_progress",
  ];
  static override args = {
    expression: Args.string({ description: 'A CEL expression, as in a playbook.', required: true, ignoreStdin: true }),
  };
  static override flags = {
    run: Flags.string({
      helpValue: 'RUN',
      description: 'The run whose facts to use: an id, a prefix of one, or `last`.',
    }),
    at: Flags.string({
      helpValue: 'STEP',
      dependsOn: ['run'],
      description: "After this step (a number from `explain`, or a state's last visit) and not the last.",
    }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Eval);
    const moment = flags.run === undefined ? undefined : await momentOf(findRun(flags.run, flags.directory), flags.at);
    const { value, leaves } = await evaluateAt(args.expression, moment);
    if (moment && !flags.json) {
      const notes = [
        `After step ${moment.decision.key} (${moment.decision.state}):`,
        ...leaves.map((leaf) => `  ${describeLeaf(leaf)}`),
      ];
      process.stderr.write(`${colorsFor(process.stderr).dim(plain(notes.join('\n')))}\n`);
    }
    return {
      json: { value, leaves, step: moment?.decision.key ?? null },
      text: plain(typeof value === 'string' && value !== '' ? value : JSON.stringify(value, null, 2)),
    };
  }
}
