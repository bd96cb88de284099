import { Args, Flags } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { withCallees } from '../../engine/playbook/playbook.js';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { Coverage, type PlaybookCoverage } from '../../engine/scenario/coverage.js';
import { openProject } from '../../runtime/project/open-project.js';
import { refuseErrors } from '../../runtime/project/project.js';
import { failuresOf, type ScenarioResult, testScenario } from '../../runtime/workbench/run-scenario.js';
import { findScenarioFiles, loadScenarioFiles } from '../../runtime/workbench/scenario-files.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { formatProblem } from '../output/problems.js';
import { formatMismatches } from '../output/simulation.js';
import { indent, plain, plural, shownPath } from '../output/terminal.js';

interface FileResult {
  readonly file: string;
  readonly playbook: string;
  readonly results: readonly ScenarioResult[];
}

const hasFailed = ({ mismatches }: ScenarioResult): boolean => mismatches.length > 0;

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
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { argv, flags } = await this.parse(Test);
    const project = await openProject({ cwd: flags.directory });
    const problems = new Problems();
    const files = loadScenarioFiles(findScenarioFiles(argv as string[], project.root), project, problems);
    refuseErrors(problems, 'bad-scenario');

    const coverage = new Coverage();
    const tested: FileResult[] = [];
    for (const { file, playbook, scenarios } of files) {
      const results: ScenarioResult[] = [];
      for (const scenario of scenarios.filter(({ name }) => name.includes(flags.name ?? '')))
        results.push(await testScenario(scenario, playbook, project));
      for (const result of results) if (!hasFailed(result)) coverage.add(result.simulation.steps);
      if (results.length > 0) tested.push({ file, playbook: playbook.name, results });
    }
    const all = tested.flatMap(({ results }) => results);
    if (all.length === 0)
      throw new FixbookError('bad-usage', 'No scenario was run.', {
        hint: flags.name ? 'No name holds the text of --name.' : 'Write one under "scenarios".',
      });

    // When everything is run, the playbooks that are only ever called count too.
    const measured = new Set(files.flatMap(({ playbook }) => (argv.length === 0 ? withCallees(playbook) : playbook)));
    const least = flags['min-coverage'];
    const covered =
      flags.coverage || least !== undefined ? [...measured].map((playbook) => coverage.of(playbook)) : undefined;
    const isThin = covered?.some(({ fired, rules }) => 100 * fired < (least ?? 0) * rules);
    const failed = all.filter(hasFailed).length;
    const scenarios = tested.flatMap(({ file, playbook, results }) =>
      results.map((result) => ({
        file,
        playbook,
        name: result.scenario.name,
        passed: !hasFailed(result),
        failures: failuresOf(result.mismatches),
      })),
    );
    const text = [
      ...problems.list().map((warning) => formatProblem(warning, this.colors)),
      tested.map((one) => this.#formatFile(one)).join('\n'),
      ...(covered ? [covered.map((one) => this.#formatCoverage(one)).join('\n')] : []),
      ...(isThin ? [this.colors.red(`Coverage is below ${least}%.`)] : []),
      `${all.length - failed} passed, ${failed} failed`,
    ];
    return {
      json: { passed: all.length - failed, failed, scenarios, coverage: covered },
      text: text.join('\n\n'),
      exit: failed > 0 || isThin ? 1 : 0,
    };
  }

  #formatFile({ file, playbook, results }: FileResult): string {
    const { green, red, dim, bold } = this.colors;
    const failures = results.filter(hasFailed);
    const isBuiltIn = builtInFolder.holds(file);
    const heading = `${failures.length > 0 ? red('✗') : green('✓')} ${isBuiltIn ? `${playbook} (built-in)` : plain(shownPath(file))} ${dim(plural(results.length, 'scenario'))}`;
    const details = failures.map((result) =>
      indent(`\n${red('✗')} ${bold(plain(result.scenario.name))}\n${indent(formatMismatches(result, this.colors))}`),
    );
    const wayOut = `\n  If your override means to change this, give a scenario of the same name (or null) in .fixbook/playbooks/${playbook}.test.yaml.\n`;
    return [heading, ...details, ...(failures.length === 0 ? [] : isBuiltIn ? [wayOut] : [''])].join('\n');
  }

  #formatCoverage({ playbook, rules, fired, unfired }: PlaybookCoverage): string {
    const percent = rules === 0 ? 100 : Math.floor((100 * fired) / rules);
    const lines = unfired.map(
      ({ rule, file, line, column }) =>
        `  never fired: ${rule} ${this.colors.dim(`${shownPath(file)}:${line}:${column}`)}`,
    );
    return [`${playbook}: ${fired} of ${plural(rules, 'rule')} fired (${percent}%)`, ...lines].join('\n');
  }
}
