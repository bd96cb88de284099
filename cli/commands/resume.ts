import { setFlagsFromString } from 'node:v8';
import { Flags } from '@oclif/core';
import type { Json } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { resumeRun } from '../../runtime/index.js';
import { BaseCommand, type Report, runArgument, setFlag } from '../base-command.js';
import { canAsk, confirm } from '../output/terminal.js';
import { parseBudget, watchFlags, watchRun } from '../watch-run.js';

export class Resume extends BaseCommand {
  static override summary = 'Go on with a run after a pause or a crash.';
  static override examples = [
    '<%= config.bin %> resume last --set allow_test_edits=true',
    '<%= config.bin %> resume last --finish',
  ];
  static override args = { run: runArgument };
  static override flags = {
    approve: Flags.boolean({
      exclusive: ['reject'],
      description:
        "Answer the run's question with yes. With no question open, let it overwrite files that changed since it stopped.",
    }),
    reject: Flags.boolean({
      description: "Answer the run's question with no, or keep files that changed since it stopped.",
    }),
    answer: Flags.string({
      helpValue: 'TEXT',
      exclusive: ['approve', 'reject'],
      description: "Answer the run's question in words.",
    }),
    reply: Flags.string({ helpValue: 'JSON', description: 'The reply that a manual agent step asked for.' }),
    set: setFlag,
    finish: Flags.boolean({
      description: 'Keep what is fixed and stop: judge the edits made so far, and call no agent again.',
    }),
    ...watchFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Resume);
    // Replaying makes garbage fast, and V8 would let the heap grow to four times what is in use before collecting it.
    setFlagsFromString('--heap-growing-percent=100');
    const options = {
      cwd: flags.directory,
      approve: flags.approve ? true : flags.reject ? false : undefined,
      answer: flags.answer,
      reply: flags.reply === undefined ? undefined : parseReply(flags.reply),
      assignments: flags.set,
      finish: flags.finish,
      budget: parseBudget(flags.budget),
      confirm: canAsk() && !flags.json ? confirm : undefined,
    };
    return watchRun(flags, (watch) => resumeRun(args.run, { ...options, ...watch }));
  }
}

function parseReply(text: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FixbookError('bad-usage', `--reply is not JSON: ${(error as Error).message}.`, {
      hint: `Write it as --reply '{"summary": "..."}'.`,
    });
  }
}
