import { resolve, sep } from 'node:path';
import { Args, Flags } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { openProject } from '../../runtime/project/open-project.js';
import { refuseErrors } from '../../runtime/project/project.js';
import { failuresOf } from '../../runtime/workbench/run-scenario.js';
import { findScenarioFiles, loadScenarioFiles } from '../../runtime/workbench/scenario-files.js';
import { coverageOf, type TestedScenario, testScenarios } from '../../runtime/workbench/test-scenarios.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { formatProblem } from '../output/problems.js';
import { formatCoverage, formatTested } from '../output/test-results.js';

const CHANGED =
  'A scenario marked ~ pins a default that this project has changed, which is no failure. --strict shows how each differs.';

export class Test extends BaseCommand {
  static override summary = 'Run scenarios against playbooks, with no effects.';
  static override description =
    "With no file, it runs the project's scenarios (.fixbook/**/*.test.yaml) and the built-in ones, all against the project's overrides.";
  static override args = {
    files: Args.string({ description: "Scenario files, folders of them, or playbooks' names.", ignoreStdin: true }),
  };
  static override strict = false;
  static override flags = {
    coverage: Flags.boolean({ description: 'Name each rule that no scenario fired.' }),
    'min-coverage': Flags.integer({
      min: 0,
      max: 100,
      helpValue: 'PERCENT',
      description: "Fail when less than this of a playbook's rules fired.",
    }),
    name: Flags.string({ helpValue: 'TEXT', description: 'Run only the scenarios whose names hold this.' }),
    strict: Flags.boolean({
      description: 'Fail on a built-in scenario whose default the project has changed, and show how.',
    }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { argv, flags } = await this.parse(Test);
    const project = await openProject({ cwd: flags.directory });
    const problems = new Problems();
    const files = loadScenarioFiles(findScenarioFiles(argv as string[], project.root), project, problems);
    refuseErrors(problems, 'bad-scenario');

    const tested = await testScenarios(files, project, flags);
    if (tested.length === 0)
      throw new FixbookError('bad-usage', 'No scenario was run.', {
        hint: flags.name ? 'No name holds the text of --name.' : 'Write one under "scenarios".',
      });

    const folders = argv.map((path) => resolve(project.root, String(path)) + sep);
    const isWanted = ({ file }: Playbook): boolean =>
      argv.length === 0 || folders.some((folder) => file.startsWith(folder));
    const least = flags['min-coverage'];
    const coverage = flags.coverage || least !== undefined ? coverageOf(files, tested, isWanted) : undefined;
    const isThin = coverage?.some(({ fired, rules }) => 100 * fired < (least ?? 0) * rules);
    const count = (wanted: TestedScenario['status']): number => tested.filter(({ status }) => status === wanted).length;
    const [passed, changed, failed] = [count('passed'), count('changed'), count('failed')];
    const scenarios = tested.map(({ file, playbook, scenario, status, mismatches }) => ({
      file,
      playbook: playbook.name,
      name: scenario.name,
      passed: status === 'passed',
      status,
      failures: failuresOf(mismatches),
    }));
    const { colors } = this;
    const text = [
      ...problems.list().map((warning) => formatProblem(warning, colors)),
      formatTested(tested, colors),
      ...(changed > 0 ? [CHANGED] : []),
      ...(coverage ? [coverage.map((one) => formatCoverage(one, colors)).join('\n')] : []),
      ...(isThin ? [colors.red(`Coverage is below ${least}%.`)] : []),
      `${passed} passed, ${failed} failed${changed > 0 ? `, ${changed} changed` : ''}`,
    ];
    return {
      json: { passed, failed, changed, scenarios, coverage },
      text: text.join('\n\n'),
      exit: failed > 0 || isThin ? 1 : 0,
    };
  }
}
