import { Args, Flags } from '@oclif/core';
import { builtInFolder } from '../../engine/playbook/playbook-folder.js';
import { checkProject, resultOf } from '../../runtime/workbench/check-project.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { countProblems, formatProblem } from '../output/problems.js';
import { plain, plural, shownPath } from '../output/terminal.js';

export class Check extends BaseCommand {
  static override summary = 'Find the mistakes in playbooks and recipes, and prove the invariants.';
  static override description =
    "With nothing named, it checks the config, every playbook with the project's overrides, and the project's scenario files and recipes.";
  static override args = {
    playbooks: Args.string({
      description: 'Names of playbooks and recipes, or paths of playbook, scenario and recipe files.',
      ignoreStdin: true,
    }),
  };
  static override strict = false;
  static override flags = {
    all: Flags.boolean({ description: 'Give each built-in playbook a line too.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { argv, flags } = await this.parse(Check);
    const report = await checkProject(argv as string[], { cwd: flags.directory });
    const { problems, scenarioFiles, recipeFiles } = report;
    const result = resultOf(report);

    const tick = this.colors.green('✓');
    const shown = result.playbooks.filter(({ file }) => flags.all || argv.length > 0 || !builtInFolder.holds(file));
    const others = result.playbooks.filter((playbook) => !shown.includes(playbook));
    const sound = shown.map(({ name, states, proved, asserted }) => {
      const facts = [
        plural(states, 'state'),
        proved.length > 0 && `${plural(proved.length, 'invariant')} proved`,
        asserted.length > 0 && `${asserted.length} asserted as it runs`,
      ];
      return `${tick} ${name} ${this.colors.dim(facts.filter(Boolean).join(', '))}`;
    });
    if (others.length > 0) {
      const proved = plural(others.flatMap((playbook) => playbook.proved).length, 'invariant');
      sound.push(
        `${tick} ${plural(others.length, 'built-in playbook')} ${this.colors.dim(`${proved} proved; --all lists them`)}`,
      );
    }
    const areRulesChecked = !problems.some(({ code }) => code === 'no-ast-grep');
    const files = [...scenarioFiles, ...(areRulesChecked ? recipeFiles : [])];
    const summary = !result.ok ? [] : [...sound, ...files.map((file) => `${tick} ${plain(shownPath(file))}`)];
    const verdict = problems.length > 0 ? `${countProblems(problems)}.` : 'No problems.';
    return {
      json: result,
      text: [...problems.map((problem) => formatProblem(problem, this.colors)), [...summary, verdict].join('\n')].join(
        '\n\n',
      ),
      exit: result.ok ? 0 : 1,
    };
  }
}
