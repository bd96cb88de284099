import { Flags } from '@oclif/core';
import { loadPlaybook } from '../../runtime/entry-points.js';
import type { LoadedPlaybook } from '../../runtime/load-playbook.js';
import { parseAssignments } from '../../runtime/project/policy-overrides.js';
import type { ScenarioResult } from '../../runtime/workbench/run-scenario.js';
import { simulateLoaded, summaryOf } from '../../runtime/workbench/simulate-playbook.js';
import { accountsOf } from '../attempts/account.js';
import { momentsOfSimulation } from '../attempts/moments.js';
import { BaseCommand, commonFlags, playbookArgument, type Report, setFlag, stepsFlag } from '../base-command.js';
import { formatAttempts, formatBrief, withoutMiddle } from '../output/brief.js';
import { formatMismatches, formatSimulatedStep } from '../output/simulation.js';
import { plain, plural } from '../output/terminal.js';

export class Simulate extends BaseCommand {
  static override summary = 'Show what a playbook does in a scenario, with no effects.';
  static override description = 'With no scenario, every action answers with its stand-in.';
  static override examples = [
    '<%= config.bin %> simulate health-fix --name "rolls back"',
    '<%= config.bin %> simulate health-fix --scenario my.test.yaml --set flat_rounds=1 --steps',
  ];
  static override args = { playbook: playbookArgument };
  static override flags = {
    scenario: Flags.string({
      helpValue: 'FILE',
      description: "A scenario file. With --name alone, the playbook's own scenarios are searched.",
    }),
    name: Flags.string({ helpValue: 'TEXT', description: 'Show only the scenarios whose names hold this.' }),
    set: setFlag,
    steps: stepsFlag,
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Simulate);
    const loaded = await loadPlaybook(args.playbook, { cwd: flags.directory });
    const { playbook } = loaded;
    const policy = parseAssignments(playbook, flags.set);
    const results = await simulateLoaded(loaded, { scenario: flags.scenario, name: flags.name, policy });
    const more = flags.steps ? [] : [this.colors.dim('--steps shows every step, with the facts behind each.')];
    return {
      json: { playbook: playbook.name, scenarios: results.map(summaryOf) },
      text: [...results.map((result) => this.#format(result, loaded, flags.steps)), ...more].join('\n\n'),
      exit: results.some(({ mismatches }) => mismatches.length > 0) ? 1 : 0,
    };
  }

  #format(result: ScenarioResult, { playbook, project }: LoadedPlaybook, showsSteps: boolean): string {
    const { bold, green, red } = this.colors;
    const { scenario, simulation, mismatches } = result;
    const { steps, ending, fault } = simulation;
    const moments = momentsOfSimulation(steps, scenario.agent, project.registry);
    const attempts = accountsOf(moments);
    const trace = showsSteps
      ? [
          formatAttempts(attempts, this.colors),
          withoutMiddle(steps, (step) => formatSimulatedStep(step, this.colors), 'step', this.colors).join('\n'),
        ]
      : [formatBrief(attempts, moments, this.colors)];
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
    return [bold(plain(`${playbook.name}: ${scenario.name}`)), ...trace, summary].filter(Boolean).join('\n\n');
  }
}
