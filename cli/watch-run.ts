import { Flags } from '@oclif/core';
import { Secrets } from '../engine/data/secrets.js';
import type { JournalRecord } from '../engine/journal/records.js';
import { type RunResult, resumeRun } from '../runtime/index.js';
import { parseLoosely, splitAssignment } from '../runtime/project/policy-overrides.js';
import type { WatchOptions } from '../runtime/run-event.js';
import type { RunOptions } from '../runtime/run-playbook.js';
import type { BudgetLimits } from '../runtime/runs/budget-limits.js';
import { commonFlags, type Report, repeatable } from './base-command.js';
import { listenForInterrupt } from './interrupt.js';
import { formatFailure } from './output/problems.js';
import { Progress } from './output/progress.js';
import { ask, askInWords, canAsk, colorsFor, confirm, plain } from './output/terminal.js';

export const watchFlags = {
  ...commonFlags,
  budget: repeatable('KEY=VALUE', 'Change a limit: usd=5, time=30m or agent_calls=20.'),
  quiet: Flags.boolean({ description: 'Show no progress.' }),
};

export function parseBudget(assignments: readonly string[] = []): BudgetLimits {
  const entries = assignments.map((assignment) => splitAssignment(assignment, '--budget'));
  return Object.fromEntries(entries.map(([key, text]) => [key.replaceAll('-', '_'), parseLoosely(text)]));
}

/** Runs with progress on stderr. The first Ctrl-C pauses the run in good order, and the second ends the process. */
export async function watchRun(
  flags: { quiet: boolean; json: boolean; directory?: string },
  start: (watch: WatchOptions & Pick<RunOptions, 'attended'>) => Promise<RunResult>,
): Promise<Report> {
  const progress = new Progress(flags.quiet);
  let identity: Pick<RunResult, 'run' | 'playbook'> = { run: null, playbook: null };
  const onRecord = (record: JournalRecord): void => {
    if (record.type === 'resume' || (record.type === 'start' && !record.dry_run))
      identity = { run: record.run, playbook: record.playbook };
    progress.onRecord(record);
  };
  const quit = (): never => {
    progress.stop();
    const message = `Quit in the middle of a step.${identity.run ? `\nTo go on: fixbook resume ${identity.run}` : ''}`;
    const result: RunResult = { ...identity, outcome: 'paused', exit: 3, message, outputs: { reason: 'interrupted' } };
    process.stdout.write(`${flags.json ? JSON.stringify(result, null, 2) : message}\n`);
    process.exit(result.exit);
  };
  const interrupt = listenForInterrupt(() => progress.stopping(), quit);
  const watch = { signal: interrupt.signal, onRecord };
  const attended = canAsk() && !flags.json;
  let result = await start({ ...watch, attended });
  // Someone at a terminal can answer now, and need not type `resume`.
  while (result.run && result.outcome === 'paused' && attended) {
    const { reason, question } = result.outputs;
    if (reason !== 'approval' && reason !== 'question') break;
    progress.stop();
    const shown = new Secrets().hide(String(question));
    const said = await (reason === 'approval' ? ask(shown, 'Approve?') : askInWords(shown, 'Answer:'));
    if (said === null) break;
    const answer = typeof said === 'string' ? { answer: said } : { approve: said };
    result = await resumeRun(result.run, { ...watch, cwd: flags.directory, ...answer, confirm });
  }
  interrupt.stopListening();
  progress.close();

  const colors = colorsFor(process.stderr);
  const secrets = new Secrets();
  const message = secrets.hide(result.message);
  const caveat = result.caveat && secrets.hide(result.caveat);
  const would = result.would?.map((write) => secrets.hide(write));
  const isError = result.outcome === 'error';
  if (isError && !flags.json) process.stderr.write(`${formatFailure({ ...result, message, caveat }, colors)}\n`);
  const document = isError ? undefined : result.document;
  if (document !== undefined && message && !flags.json && !flags.quiet)
    process.stderr.write(`${plain(message).trimEnd()}\n`);
  if (result.run && !flags.quiet) {
    const tint = [colors.green, colors.red, colors.red, colors.yellow][result.exit] ?? colors.red;
    process.stderr.write(`${result.playbook}: ${tint(result.outcome)} ${colors.dim(`(run ${result.run})`)}\n`);
  }
  const text = document === undefined ? plain(isError ? '' : message) : exactly(document);
  return { json: { ...result, message, would }, text, exit: result.exit };
}

/** A program gets every byte. A terminal is still kept from acting on any. */
function exactly(document: string): string | Buffer {
  return process.stdout.isTTY ? plain(document) : Buffer.from(document);
}
