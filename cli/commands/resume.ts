import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Flags } from '@oclif/core';
import type { Json } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { resumeRun } from '../../runtime/index.js';
import { rootOf } from '../../runtime/project/project.js';
import { BaseCommand, type Report, runArgument, setFlag } from '../base-command.js';
import { canAsk, confirm } from '../output/terminal.js';
import { readArgumentFile } from '../playbook-flags.js';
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
    reply: Flags.string({
      helpValue: 'JSON|FILE|-',
      description: 'The reply that a manual agent step asked for: JSON, a file that holds it, or - for standard input.',
    }),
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
      ...(flags.reply !== undefined && (await readReply(flags.reply, rootOf({ cwd: flags.directory })))),
      assignments: flags.set,
      finish: flags.finish,
      budget: parseBudget(flags.budget),
      confirm: canAsk() && !flags.json ? confirm : undefined,
    };
    return watchRun(flags, (watch) => resumeRun(args.run, { ...options, ...watch }));
  }
}

/** What is JSON is never taken for a file's name, unless `@` stands before it. */
async function readReply(given: string, root: string): Promise<{ reply: Json; replyFile?: string }> {
  const path = given.replace(/^@/, '');
  const isText = /^\s*([[{"]|$)/.test(given) || unlessItFails(() => JSON.parse(given)) !== undefined;
  if (isText || (path === given && path !== '-' && !existsSync(resolve(root, path))))
    return { reply: parseReply(given, '--reply') };
  const [source, replyFile] = path === '-' ? ['Standard input', '/dev/stdin'] : [path, resolve(root, path)];
  return { reply: parseReply(await readArgumentFile(path, root), source), replyFile };
}

function parseReply(text: string, source: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FixbookError('bad-usage', `${source} is not JSON: ${(error as Error).message}.`, {
      hint: `Write it as --reply '{"summary": "..."}', or name a file that holds such JSON.`,
    });
  }
}
