import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { fitText } from '../../engine/data/cut-text.js';
import { Secrets } from '../../engine/data/secrets.js';
import { runPlaybook } from '../../runtime/entry-points.js';
import { plain } from '../output/terminal.js';
import { reserveStdout } from '../reserve-stdout.js';

/** Shorter than the time-out that `init --hooks` gives Claude Code. */
const DEADLINE_MS = 25_000;
/** Claude Code puts a longer text in a file, and shows the model only its start. */
const LONGEST_CONTEXT = 9000;

/** The inputs of the triage-tool-result playbook. */
type ToolResult = Record<'tool' | 'output' | 'edited' | 'folder', string> & { plan_mode: boolean };

/** What that playbook has to say about a tool's result. */
export async function triage(root: string, result: ToolResult): Promise<string> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  setTimeout(abort, DEADLINE_MS).unref();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, abort);

  const folder = resolve(root, result.folder);
  const stdout = reserveStdout();
  const { exit, message } = await runPlaybook('triage-tool-result', {
    cwd: root,
    inputs: { ...result, folder: real(folder), edited: result.edited && real(resolve(folder, result.edited)) },
    signal: stop.signal,
    // Whatever an override of the playbooks says, nothing is fixed and no other run is waited for.
    readOnly: true,
  }).finally(stdout.release);
  if (stop.signal.aborted) throw new Error('The checkers were stopped before they had finished.');
  const text = plain(new Secrets().hide(message)).trim();
  if (exit > 1) throw new Error(text);
  return fitText(text, LONGEST_CONTEXT);
}

/** The host may know the project by a symbolic link. */
function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}
