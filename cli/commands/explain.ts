import { Flags } from '@oclif/core';
import { preview } from '../../engine/data/cut-text.js';
import { formatDuration } from '../../engine/data/duration.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { suggest } from '../../engine/errors/suggest.js';
import { writtenName } from '../../engine/playbook/made-up-names.js';
import { registryAt } from '../../runtime/runs/registry-at.js';
import { accountsOf } from '../attempts/account.js';
import { momentsOfRun } from '../attempts/moments.js';
import { BaseCommand, commonFlags, findRun, type Report, runArgument, stepsFlag } from '../base-command.js';
import { flagsOf } from '../output/amendment.js';
import { formatAttempts, formatBrief } from '../output/brief.js';
import { formatInPhases, playbookOfRun } from '../output/phase-headings.js';
import { stepsOf } from '../output/run-steps.js';
import { plain, plural } from '../output/terminal.js';

export class Explain extends BaseCommand {
  static override summary = 'Say what a run tried, what became of each attempt, and why.';
  static override args = { run: runArgument };
  static override flags = {
    steps: stepsFlag,
    state: Flags.string({ helpValue: 'NAME', description: 'Show the steps of this state alone.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Explain);
    const run = findRun(args.run, flags.directory);
    const history = run.history();
    const { start, spent, stop } = history;
    const all = stepsOf(history);
    // A state's steps, `if` and `on_error` are shown with it.
    const steps = all.filter(({ decision: { playbook, state } }) =>
      [state, `${playbook}/${state}`].some((name) => !flags.state || `${name}:`.startsWith(`${flags.state}:`)),
    );
    if (flags.state && steps.length === 0) {
      const hint = suggest(flags.state, new Set(all.map(({ decision }) => decision.state)));
      throw new FixbookError('bad-usage', `Run ${run.id} never passed a state "${flags.state}".`, { hint });
    }

    const { status } = run.state();
    const end = history.records.findLast((record) => record.type === 'end');
    const outcome = end?.outcome ?? (status === 'paused' ? 'paused' : null);
    const message = end?.message ?? (stop?.type === 'pause' ? stop.message : '');
    const open = end ? undefined : [...history.steps.values()].findLast((step) => step.intent && !step.result)?.intent;
    const unfinished = open ? { key: open.key, playbook: open.playbook, state: open.state, action: open.action } : null;
    const calls = `${start.agent ? `agent: ${plain(start.agent)}, ` : ''}${plural(spent.agent_calls, 'agent call')}`;
    const cost = spent.agent_calls > 0 ? `, ${calls}, $${spent.usd.toFixed(2)}` : '';
    const heading = `Run ${run.id} of ${start.playbook}: ${this.colors.bold(outcome ?? status)} (${formatDuration(spent.seconds * 1000)}${cost})`;
    const given = Object.entries({ Inputs: start.inputs, Policy: start.policy }).filter(
      ([, value]) => Object.keys(value).length > 0,
    );
    const moments = momentsOfRun(history, await registryAt(run.root));
    const attempts = accountsOf(moments);
    const amendments = history.records.filter((record) => record.type === 'amend');
    const blocks =
      flags.steps || flags.state
        ? [
            [heading, ...given.map(([label, value]) => plain(`${label}: ${preview(value, 200)}`))].join('\n'),
            !flags.state && formatAttempts(attempts, this.colors),
            formatInPhases(steps, flags.state ? undefined : await playbookOfRun(run, history), this.colors).join('\n'),
          ]
        : [
            heading,
            formatBrief(attempts, moments, this.colors),
            amendments.map((record) => plain(`Resumed with ${flagsOf(record)}.`)).join('\n'),
          ];
    const more = `\`fixbook explain ${run.id} --steps\` shows its ${plural(all.length, 'step')}, with the facts behind each.`;
    return {
      json: {
        run: run.id,
        playbook: start.playbook,
        status,
        outcome,
        message,
        inputs: start.inputs,
        policy: start.policy,
        amendments: amendments.map(({ at, set, finish }) => ({ at, set, finish })),
        spent,
        attempts,
        steps: steps.map(({ decision, action }) => ({ ...decision, action })),
        unfinished,
      },
      text: [
        ...blocks,
        unfinished &&
          plain(
            `Not finished: ${unfinished.key}  ${unfinished.playbook}/${writtenName(unfinished.state)}  ${unfinished.action}`,
          ),
        plain(message).trimEnd(),
        status === 'undone' && '`fixbook undo` has since taken back what this run did.',
        !flags.steps && !flags.state && this.colors.dim(more),
      ]
        .filter(Boolean)
        .join('\n\n'),
    };
  }
}
