import { Flags } from '@oclif/core';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { loadPlaybook } from '../../runtime/entry-points.js';
import { parseAssignments } from '../../runtime/project/policy-overrides.js';
import type { ScenarioResult } from '../../runtime/workbench/run-scenario.js';
import { simulateLoaded, summaryOf } from '../../runtime/workbench/simulate-playbook.js';
import { BaseCommand, commonFlags, playbookArgument, type Report, setFlag } from '../base-command.js';
import { formatMismatches, formatSimulatedStep } from '../output/simulation.js';
import { plain, plural } from '../output/terminal.js';

/** So many steps are shown from each end of a long trace. */
const TRACE_END = 500;

export class Simulate extends BaseCommand {
  static override summary = 'Show step by step what a playbook does in a scenario, with no effects.';
  static override description = 'With no scenario, every action answers with its stand-in.';
  static override examples = [
    '<%= config.bin %> simulate health-fix --name "rolls back"',
    '<%= config.bin %> simulate health-fix --scenario my.test.yaml --set flat_rounds=1',
  ];
  static override args = { playbook: playbookArgument };
  static override flags = {
    scenario: Flags.string({
      helpValue: 'FILE',
      description: "A scenario file. With --name alone, the playbook's own scenarios are searched.",
    }),
    name: Flags.string({ helpValue: 'TEXT', description: 'Show only the scenarios whose names hold this.' }),
    set: setFlag,
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Simulate);
    const loaded = await loadPlaybook(args.playbook, { cwd: flags.directory });
    const { playbook } = loaded;
    const policy = parseAssignments(playbook, flags.set);
    const results = await simulateLoaded(loaded, { scenario: flags.scenario, name: flags.name, policy });
    return {
      json: { playbook: playbook.name, scenarios: results.map(summaryOf) },
      text: results.map((result) => this.#format(result, playbook)).join('\n\n'),
      exit: results.some(({ mismatches }) => mismatches.length > 0) ? 1 : 0,
    };
  }

  #format(result: ScenarioResult, playbook: Playbook): string {
    const { bold, green, red, dim } = this.colors;
    const { scenario, simulation, mismatches } = result;
    const { steps, ending, fault } = simulation;
    const skipped = steps.length - 2 * TRACE_END;
    const show = (from: number, to?: number): string[] =>
      steps.slice(from, to).map((step) => formatSimulatedStep(step, this.colors));
    const trace =
      skipped > 0
        ? [...show(0, TRACE_END), dim(`… ${plural(skipped, 'step')} left out; --json has them …`), ...show(-TRACE_END)]
        : show(0);
    const stop = ending
      ? `It ends in ${bold(ending.outcome)} (exit ${ending.exit})`
      : fault
        ? 'It cannot go on'
        : `It stops at ${scenario.until?.name}`;
    const verdict =
      mismatches.length > 0
        ? `${red('✗ Not as expected.')}\n${formatMismatches(result, this.colors)}`
        : scenario.expect && green('✓ As expected.');
    const summary = [`${stop} after ${plural(steps.length, 'step')}.`, plain(ending?.message ?? ''), verdict]
      .filter(Boolean)
      .join('\n');
    return [bold(plain(`${playbook.name}: ${scenario.name}`)), trace.join('\n'), summary].join('\n\n');
  }
}
