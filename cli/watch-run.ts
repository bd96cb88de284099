import { Flags } from '@oclif/core';
import { Secrets } from '../engine/data/secrets.js';
import type { RunResult } from '../runtime/index.js';
import { parseLoosely, splitAssignment } from '../runtime/project/policy-overrides.js';
import type { WatchOptions } from '../runtime/run-playbook.js';
import type { BudgetLimits } from '../runtime/runs/budget-limits.js';
import { commonFlags, type Report, repeatable } from './base-command.js';
import { formatFailure } from './output/problems.js';
import { Progress } from './output/progress.js';
import { colorsFor, plain } from './output/terminal.js';

export const watchFlags = {
  ...commonFlags,
  budget: repeatable('KEY=VALUE', 'Change a limit: usd=5, time=30m or agent_calls=20.'),
  quiet: Flags.boolean({ description: 'Show no progress.' }),
};

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function parseBudget(assignments: readonly string[] = []): BudgetLimits {
  const entries = assignments.map((assignment) => splitAssignment(assignment, '--budget'));
  return Object.fromEntries(entries.map(([key, text]) => [key.replaceAll('-', '_'), parseLoosely(text)]));
}

/** Runs with progress on stderr. The first Ctrl-C pauses the run in good order, and the second ends the process. */
export async function watchRun(
  flags: { quiet: boolean; json: boolean },
  start: (watch: WatchOptions) => Promise<RunResult>,
): Promise<Report> {
  const progress = new Progress(flags.quiet);
  const interrupt = new AbortController();
  let firstSignalAt = 0;
  const onSignal = (): void => {
    // npm and npx pass on a signal that the terminal has already sent.
    if (firstSignalAt > 0 && Date.now() - firstSignalAt > 500) process.exit(3);
    firstSignalAt ||= Date.now();
    interrupt.abort();
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  const result = await start({ signal: interrupt.signal, onEvent: progress.onEvent });
  for (const signal of SIGNALS) process.off(signal, onSignal);
  progress.stop();

  const colors = colorsFor(process.stderr);
  const message = plain(new Secrets().hide(result.message));
  const isError = result.outcome === 'error';
  if (isError && !flags.json) process.stderr.write(`${formatFailure({ ...result, message }, colors)}\n`);
  if (result.run && !flags.quiet) {
    const tint = [colors.green, colors.red, colors.red, colors.yellow][result.exit] ?? colors.red;
    process.stderr.write(`${result.playbook}: ${tint(result.outcome)} ${colors.dim(`(run ${result.run})`)}\n`);
  }
  return { json: result, text: isError ? '' : message, exit: result.exit };
}
