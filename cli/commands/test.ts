import { resolve, sep } from 'node:path';
import { Args, Flags } from '@oclif/core';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import type { Playbook } from '../../engine/playbook/playbook.js';
import { openProject } from '../../runtime/project/open-project.js';
import { type Project, refuseErrors } from '../../runtime/project/project.js';
import type { TestedExample } from '../../runtime/workbench/examine-recipes.js';
import { chooseRecipes } from '../../runtime/workbench/recipe-files.js';
import { failuresOf } from '../../runtime/workbench/run-scenario.js';
import { findScenarioFiles, loadScenarioFiles } from '../../runtime/workbench/scenario-files.js';
import { coverageOf, type TestedScenario, testScenarios } from '../../runtime/workbench/test-scenarios.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { formatProblem } from '../output/problems.js';
import { formatCoverage, formatTested } from '../output/test-results.js';

const CHANGED =
  'A scenario marked ~ pins a default that this project has changed, which is no failure. --strict shows how each differs.';

export class Test extends BaseCommand {
  static override summary = 'Run scenarios against playbooks, and the examples of recipes, with no effects.';
  static override description =
    "With no file, it runs the project's scenarios (.fixbook/**/*.test.yaml) and the built-in ones, all against the project's overrides, and then the examples of the project's recipes.";
  static override args = {
    files: Args.string({
      description: 'Scenario or recipe files, folders of them, or names of playbooks and recipes.',
      ignoreStdin: true,
    }),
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
    name: Flags.string({ helpValue: 'TEXT', description: 'Run only the scenarios and recipes whose names hold this.' }),
    strict: Flags.boolean({
      description: 'Fail on a built-in scenario whose default the project has changed, and show how.',
    }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { argv, flags } = await this.parse(Test);
    const project = await openProject({ cwd: flags.directory });
    const problems = new Problems();
    const hasScenarios = (target: string): boolean =>
      Boolean(unlessItFails(() => findScenarioFiles([target], project.root)));
    const { files: recipeFiles, others } = await chooseRecipes(argv as string[], project, hasScenarios);
    const isOnlyRecipes = argv.length > 0 && others.length === 0;
    const files = loadScenarioFiles(isOnlyRecipes ? [] : findScenarioFiles(others, project.root), project, problems);
    refuseErrors(problems, 'bad-scenario');
    const examples = await testExamples(recipeFiles, project, problems, flags.name);
    refuseErrors(problems, 'bad-recipe');

    const tested = await testScenarios(files, project, flags);
    if (tested.length === 0 && examples.every(({ status }) => status === 'skipped')) {
      const lack = examples.length > 0 && problems.list().find(({ code }) => code === 'no-ast-grep');
      if (lack) throw new FixbookError(lack.code, lack.message, { hint: lack.hint });
      throw new FixbookError('bad-usage', 'No scenario was run.', {
        hint: flags.name ? 'No name holds the text of --name.' : 'Write one under "scenarios".',
      });
    }

    const folders = argv.map((path) => resolve(project.root, String(path)) + sep);
    const isWanted = ({ file }: Playbook): boolean =>
      argv.length === 0 || folders.some((folder) => file.startsWith(folder));
    const least = flags['min-coverage'];
    const coverage = flags.coverage || least !== undefined ? coverageOf(files, tested, isWanted) : undefined;
    const isThin = coverage?.some(({ fired, rules }) => 100 * fired < (least ?? 0) * rules);
    const count = (wanted: (TestedScenario | TestedExample)['status']): number =>
      [...tested, ...examples].filter(({ status }) => status === wanted).length;
    const [passed, changed, failed, skipped] = [count('passed'), count('changed'), count('failed'), count('skipped')];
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
      ...(examples.length > 0 ? [(await import('../output/example-results.js')).formatExamples(examples, colors)] : []),
      ...(changed > 0 ? [CHANGED] : []),
      ...(coverage ? [coverage.map((one) => formatCoverage(one, colors)).join('\n')] : []),
      ...(isThin ? [colors.red(`Coverage is below ${least}%.`)] : []),
      `${passed} passed, ${failed} failed${changed > 0 ? `, ${changed} changed` : ''}${skipped > 0 ? `, ${skipped} not run` : ''}`,
    ];
    return {
      json: { passed, failed, changed, skipped, scenarios, examples, coverage },
      text: text.filter(Boolean).join('\n\n'),
      exit: failed > 0 || isThin ? 1 : 0,
    };
  }
}

async function testExamples(
  files: readonly string[],
  project: Project,
  problems: Problems,
  name = '',
): Promise<TestedExample[]> {
  if (files.length === 0) return [];
  const { examineRecipes } = await import('../../runtime/workbench/examine-recipes.js');
  return (await examineRecipes(files, project, problems)).filter(({ recipe }) => recipe.includes(name));
}
