import { Flags } from '@oclif/core';
import { truncate } from '../../engine/expressions/text-functions.js';
import { BaseCommand, commonFlags, type Report, storeAt } from '../base-command.js';
import { columns, plain } from '../output/terminal.js';

export class Runs extends BaseCommand {
  static override summary = 'List the runs of this work tree, newest first.';
  static override flags = {
    limit: Flags.integer({ min: 1, helpValue: 'N', description: 'List only so many.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { flags } = await this.parse(Runs);
    const runs = storeAt(flags.directory)
      .list()
      .slice(0, flags.limit)
      .map((run) => {
        const { status, last } = run.state();
        const end = last?.type === 'end' ? last : undefined;
        const message = last && 'message' in last && last.type !== 'notice' ? last.message : '';
        const paused = status === 'paused' ? { outcome: 'paused', exit: 3 } : undefined;
        const { outcome = null, exit = null } = end ?? paused ?? {};
        const { playbook, started, batch } = run.header;
        return { run: run.id, playbook, started, status, outcome, exit, message, batch: batch?.run ?? null };
      });

    const { dim, green, red, yellow } = this.colors;
    const rows = runs.map(({ run, playbook, started, status, outcome, exit, message, batch }) => [
      run,
      batch ? `${playbook} ${dim(`in ${batch}`)}` : playbook,
      localTime(started),
      (exit === 0 ? green : status === 'finished' ? red : yellow)(outcome ?? status),
      plain(truncate(message.split('\n')[0] ?? '', 70)),
    ]);
    const table = columns([['RUN', 'PLAYBOOK', 'STARTED', 'OUTCOME', ''].map((title) => dim(title)), ...rows]);
    return { json: runs, text: runs.length > 0 ? table : 'Nothing has been run here yet.' };
  }
}

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
