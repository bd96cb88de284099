import { join, resolve } from 'node:path';
import { Flags } from '@oclif/core';
import { rootOf } from '../../runtime/project/project.js';
import { BaseCommand, commonFlags, findRun, type Report, runArgument } from '../base-command.js';
import { plain, shownPath } from '../output/terminal.js';
import { save } from '../report/save.js';

export class ReportRun extends BaseCommand {
  static override summary = 'Write one self-contained HTML page about a run, and print its path.';
  static override args = { run: runArgument };
  static override flags = {
    out: Flags.string({
      helpValue: 'FILE',
      description: "Where to write it. By default, beside the run's journal, where git does not see it.",
    }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(ReportRun);
    const run = findRun(args.run, flags.directory);
    const file =
      flags.out === undefined
        ? join(run.directory, 'report.html')
        : resolve(rootOf({ cwd: flags.directory }), flags.out);
    const { reportOn } = await import('../report/page.js');
    const { page, summary } = await reportOn(run);
    save(file, page);
    return { json: { run: run.id, file, ...summary }, text: plain(shownPath(file)) };
  }
}
