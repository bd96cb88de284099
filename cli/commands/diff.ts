import { Flags } from '@oclif/core';
import { changesOf } from '../../runtime/runs/run-changes.js';
import { BaseCommand, commonFlags, findRun, type Report, runArgument } from '../base-command.js';
import { columns, plain } from '../output/terminal.js';

export class Diff extends BaseCommand {
  static override summary = 'Show what a run did to the files, as a patch.';
  static override args = { run: runArgument };
  static override flags = {
    stat: Flags.boolean({ description: 'List the files, with the lines added and removed.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Diff);
    const run = findRun(args.run, flags.directory);
    const { files, patch } = await changesOf(run);
    const json = { run: run.id, files, patch: patch.toString() };
    const { green, red, cyan, bold } = this.colors;
    if (files.length === 0 && !flags.json) process.stderr.write(`Run ${run.id} changed no file.\n`);
    if (flags.stat)
      return {
        json,
        text: columns(
          files.map(({ path, status, added, removed }) => [
            plain(path),
            status,
            green(`+${added}`),
            red(`-${removed}`),
          ]),
        ),
      };
    // Piped, the bytes stay as they are, for `git apply`.
    if (!process.stdout.isTTY) return { json, text: patch };
    const tintOf = (line: string) =>
      /^(diff |--- |\+\+\+ )/.test(line) ? bold : ({ '+': green, '-': red, '@': cyan }[line.charAt(0)] ?? String);
    return { json, text: plain(json.patch).replace(/^.+$/gm, (line) => tintOf(line)(line)) };
  }
}
