import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { virtualEnvironments } from '../../sdk/setup/locate-tool.js';
import { runForHook } from './run-for-hook.js';

/** Shorter than the time-out that `init --hooks` gives Claude Code. */
const DEADLINE_MS = 25_000;

/** The inputs of the triage-tool-result playbook. */
type ToolResult = Record<'tool' | 'output' | 'edited' | 'folder', string> & { plan_mode: boolean };

/** What that playbook has to say about a tool's result. `root` is `home`, or the same folder in another work tree. */
export async function triage(home: string, root: string, result: ToolResult): Promise<string> {
  // A work tree with no environment of its own would have no checkers, or an error at every import of a package.
  const [borrowed] = root === home ? [] : virtualEnvironments(home);
  if (borrowed && virtualEnvironments(root).length === 0) process.env.VIRTUAL_ENV = borrowed;

  const folder = resolve(home, result.folder);
  const { message } = await runForHook('triage-tool-result', DEADLINE_MS, {
    cwd: root,
    inputs: { ...result, folder: real(folder), edited: result.edited && real(resolve(folder, result.edited)) },
    // Whatever an override of the playbooks says, nothing is fixed and no other run is waited for.
    readOnly: true,
  });
  return message;
}

/** The host may know the project by a symbolic link. */
function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}
