import { Flags } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { suggest } from '../../engine/errors/suggest.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { buildScenario, type Scenario } from '../../engine/scenario/scenario.js';
import { loadInProject } from '../../runtime/load-playbook.js';
import { openProject } from '../../runtime/project/open-project.js';
import { parseAssignments } from '../../runtime/project/policy-overrides.js';
import { type Project, refuseErrors } from '../../runtime/project/project.js';
import { runScenario, type ScenarioResult } from '../../runtime/workbench/run-scenario.js';
import { checkScenarioNames, findScenarioFiles, loadScenarioFiles } from '../../runtime/workbench/scenario-files.js';
import { BaseCommand, commonFlags, playbookArgument, type Report, setFlag } from '../base-command.js';
import { formatMismatches, formatSimulatedStep, mismatchesAsJson } from '../output/simulation.js';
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
    const project = await openProject({ cwd: flags.directory });
    const { playbook } = loadInProject(args.playbook, project);
    const changes = parseAssignments(playbook, flags.set);
    const isScripted = flags.scenario !== undefined || flags.name !== undefined;
    const scenarios = isScripted
      ? chooseScenarios(flags.scenario ?? playbook.name, flags.name ?? '', args.playbook, project)
      : [buildScenario('with stand-ins', { value: new Map(), span: playbook.source.span }, undefined)];

    const results: ScenarioResult[] = [];
    for (const scenario of scenarios) results.push(await runScenario(scenario, playbook, project, changes));
    const fault = results
      .map(({ simulation }) => simulation)
      .find(({ steps, fault }) => fault && steps.length === 0)?.fault;
    if (fault) throw fault;
    return {
      json: { playbook: playbook.name, scenarios: results.map(asJson) },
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

function chooseScenarios(path: string, text: string, playbook: string, project: Project): Scenario[] {
  const problems = new Problems();
  const files = loadScenarioFiles(findScenarioFiles([path], project.root), project, problems, playbook);
  checkScenarioNames(files, project, problems);
  const all = files.flatMap(({ scenarios }) => scenarios);
  refuseErrors(problems, 'bad-scenario');
  const exact = all.filter(({ name }) => name === text);
  const chosen = exact.length > 0 ? exact : all.filter(({ name }) => name.includes(text));
  if (chosen.length > 0) return chosen;
  throw new FixbookError('bad-usage', `No scenario's name holds "${text}".`, {
    hint: suggest(
      text,
      all.map(({ name }) => name),
    ),
  });
}

function asJson(result: ScenarioResult): unknown {
  const { ending, steps } = result.simulation;
  return {
    name: result.scenario.name,
    passed: result.mismatches.length === 0,
    ...(ending ?? { outcome: null }),
    steps: steps.map(({ decision, performed }) => ({ ...decision, action: performed[0]?.label })),
    failures: mismatchesAsJson(result),
  };
}
