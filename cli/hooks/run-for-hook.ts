import { fitText } from '../../engine/data/cut-text.js';
import { Secrets } from '../../engine/data/secrets.js';
import { runPlaybook } from '../../runtime/entry-points.js';
import type { RunOptions } from '../../runtime/run-playbook.js';
import type { RunResult } from '../../runtime/run-result.js';
import { plain } from '../output/terminal.js';
import { reserveStdout } from '../reserve-stdout.js';

/** Claude Code puts a longer text in a file, and shows the model only its start. */
const LONGEST_TEXT = 9000;

/** The host has ended the hook, and will not read its answer. */
export class Interrupted extends Error {}

/** Runs a playbook until the deadline, and makes its message fit to pass on. Throws unless it reaches an outcome. */
export async function runForHook(playbook: string, deadlineMs: number, options: RunOptions): Promise<RunResult> {
  const stop = new AbortController();
  const late = new Error(`The checks had not finished after ${deadlineMs / 1000} seconds.`);
  setTimeout(() => stop.abort(late), deadlineMs).unref();
  const interrupt = (): void => stop.abort(new Interrupted('The checkers were stopped before they had finished.'));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, interrupt);

  const stdout = reserveStdout();
  const result = await runPlaybook(playbook, { ...options, signal: stop.signal }).finally(stdout.release);
  stop.signal.throwIfAborted();
  const message = fitText(plain(new Secrets().hide(result.message)).trim(), LONGEST_TEXT);
  if (result.exit > 1) throw new Error(message);
  return { ...result, message };
}
