import { userInfo } from 'node:os';
import { Config, run, settings } from '@oclif/core';
import { FixbookError } from '../engine/errors/fixbook-error.js';
import { suggest } from '../engine/errors/suggest.js';
import { packagePath } from '../engine/package-path.js';
import { SYSTEM_SHELL } from '../host/shell.js';
import { failureResult } from '../runtime/run-result.js';
import { wantsJson } from './base-command.js';
import { COMMAND_NAMES, loadCommand } from './command-table.js';
import { guardStreams } from './output/guard-streams.js';
import { formatFailure } from './output/problems.js';
import { colorsFor } from './output/terminal.js';
import { targetOf } from './playbook-command.js';
import { explainUsage } from './usage-errors.js';

export { COMMANDS } from './command-table.js';

export async function main(words: readonly string[]): Promise<void> {
  guardStreams();
  const [name = '--help', ...argv] = commandFirst(words);
  const command = await loadCommand(name);
  let playbook: string | undefined;
  try {
    if (!command && !['--help', '-h', '--version'].includes(name)) {
      throw new FixbookError('bad-usage', `There is no command "${name}".`, {
        hint: suggest(name, COMMAND_NAMES),
      });
    }
    settings.enableAutoTranspile = false;
    nameAShell();
    const config = await Config.load({ root: packagePath(), userPlugins: false, devPlugins: false });
    // oclif would answer `run <playbook> --help` itself, without the playbook's inputs.
    if (command && ['run', 'fanout'].includes(name)) ({ playbook } = targetOf(argv, command.flags));
    if (playbook) await config.runCommand(name, argv);
    else await run([name, ...argv], config);
  } catch (error) {
    const result = failureResult(explainUsage(error, Object.keys(command?.flags ?? {}), name), null, playbook ?? null);
    if (wantsJson(argv)) process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
    else process.stderr.write(`${formatFailure(result, colorsFor(process.stderr))}\n`);
    process.exitCode = result.exit;
  }
}

/** Without SHELL, oclif asks for the user's account, which a container's user id often lacks. */
function nameAShell(): void {
  try {
    if (process.env.SHELL === undefined) userInfo();
  } catch {
    process.env.SHELL = SYSTEM_SHELL;
  }
}

/** Accepts git's habits: `fixbook -C dir run` and `fixbook help run`. */
function commandFirst(words: readonly string[]): readonly string[] {
  if (words[0] === '-C' && words.length > 2) return [...words.slice(2, 3), ...words.slice(0, 2), ...words.slice(3)];
  return words[0] === 'help' ? [...words.slice(1), '--help'] : words;
}
