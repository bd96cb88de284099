import { Config, run, settings } from '@oclif/core';
import { FixbookError, systemCode } from '../engine/errors/fixbook-error.js';
import { suggest } from '../engine/errors/suggest.js';
import { packagePath } from '../engine/package-path.js';
import { failureResult } from '../runtime/run-result.js';
import { wantsJson } from './base-command.js';
import { Check } from './commands/check.js';
import { Diff } from './commands/diff.js';
import { Eject } from './commands/eject.js';
import { Eval } from './commands/eval.js';
import { Explain } from './commands/explain.js';
import { Fanout } from './commands/fanout.js';
import { Graph } from './commands/graph.js';
import { Hook } from './commands/hook.js';
import { Init } from './commands/init.js';
import { List } from './commands/list.js';
import { Mcp } from './commands/mcp.js';
import { Prune } from './commands/prune.js';
import { Replay } from './commands/replay.js';
import { ReportRun } from './commands/report.js';
import { Resume } from './commands/resume.js';
import { Run } from './commands/run.js';
import { Runs } from './commands/runs.js';
import { Show } from './commands/show.js';
import { Simulate } from './commands/simulate.js';
import { Test } from './commands/test.js';
import { Undo } from './commands/undo.js';
import { Worker } from './commands/worker.js';
import { formatFailure } from './output/problems.js';
import { colorsFor } from './output/terminal.js';
import { targetOf } from './playbook-command.js';
import { explainUsage } from './usage-errors.js';

/** oclif finds the commands here, by the `oclif.commands` entry of package.json. */
export const COMMANDS = {
  run: Run,
  resume: Resume,
  runs: Runs,
  explain: Explain,
  report: ReportRun,
  diff: Diff,
  undo: Undo,
  prune: Prune,
  graph: Graph,
  list: List,
  check: Check,
  simulate: Simulate,
  test: Test,
  replay: Replay,
  show: Show,
  eval: Eval,
  init: Init,
  eject: Eject,
  hook: Hook,
  mcp: Mcp,
  fanout: Fanout,
  worker: Worker,
};

export async function main(words: readonly string[]): Promise<void> {
  // A reader that has gone, as after `| head`, must not end a run half-way.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (!['EPIPE', 'EIO'].includes(systemCode(error) ?? '')) throw error;
    });
  }
  const [name = '--help', ...argv] = commandFirst(words);
  const command = Object.entries(COMMANDS).find(([id]) => id === name)?.[1];
  let playbook: string | undefined;
  try {
    if (!command && !['--help', '-h', '--version'].includes(name)) {
      throw new FixbookError('bad-usage', `There is no command "${name}".`, {
        hint: suggest(name, Object.keys(COMMANDS)),
      });
    }
    settings.enableAutoTranspile = false;
    const config = await Config.load({ root: packagePath(), userPlugins: false, devPlugins: false });
    // oclif would answer `run <playbook> --help` itself, without the playbook's inputs.
    if (command === Run || command === Fanout) ({ playbook } = targetOf(argv, command.flags));
    if (playbook) await config.runCommand(name, argv);
    else await run([name, ...argv], config);
  } catch (error) {
    const result = failureResult(explainUsage(error, Object.keys(command?.flags ?? {}), name), null, playbook ?? null);
    if (wantsJson(argv)) process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
    else process.stderr.write(`${formatFailure(result, colorsFor(process.stderr))}\n`);
    process.exitCode = result.exit;
  }
}

/** Accepts git's habits: `fixbook -C dir run` and `fixbook help run`. */
function commandFirst(words: readonly string[]): readonly string[] {
  if (words[0] === '-C' && words.length > 2) return [...words.slice(2, 3), ...words.slice(0, 2), ...words.slice(3)];
  return words[0] === 'help' ? [...words.slice(1), '--help'] : words;
}
