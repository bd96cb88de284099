import { dirname } from 'node:path';
import { Flags } from '@oclif/core';
import { type HooksPlan, planHooks } from '../../runtime/init/hooks.js';
import { BUILT_IN_CHOICES, type InitResult, initProject } from '../../runtime/init/init-project.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { checkListText } from '../output/check-list.js';
import { columns, indent, plain, shownPath } from '../output/terminal.js';

export class Init extends BaseCommand {
  static override summary = "Detect the project's checks and agents, and write its config.";
  static override description =
    'A config that exists is left alone, and only the schemas for your editor are brought up to date.';
  static override flags = {
    agent: Flags.string({
      helpValue: 'NAME',
      description: `Turn this agent on, which can cost money: ${BUILT_IN_CHOICES.map(({ name }) => name).join(', ')}, or a plugin's.`,
    }),
    force: Flags.boolean({ description: 'Replace the config, and keep a copy of the old one.' }),
    hooks: Flags.boolean({ description: "Also add fixbook's hooks to the project's Claude Code settings." }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { flags } = await this.parse(Init);
    // Planned first, so that nothing is written when the settings are broken.
    const hooks = flags.hooks ? planHooks({ cwd: flags.directory }) : undefined;
    const result = await initProject({ cwd: flags.directory, force: flags.force, agent: flags.agent, hooks });
    const section = (title: string, rows: string[][]): string =>
      `${this.colors.bold(title)}\n${indent(plain(columns(rows)))}`;
    const text = [
      section('FOUND', findings(result)),
      checkListText(result.plan, this.colors),
      plain([...changes(result), ...result.notes, ...(hooks ? hookChanges(hooks) : [])].join('\n')),
      section(flags.directory ? `NEXT, in ${plain(flags.directory)}` : 'NEXT', nextSteps(result)),
    ].join('\n\n');
    return { json: { ...result, hooks }, text };
  }
}

function findings({ checkers, checks, agents }: InitResult): string[][] {
  const names = checkers.map(({ name, installed }) => (installed ? name : `${name} (not installed)`));
  return [
    ['checkers', names.join(', ') || 'none'],
    ...Object.entries({ ...checks, test: checks.test ?? 'none' }),
    ['agents', agents.join(', ') || 'none on PATH'],
  ];
}

function changes({ config, status, backup, schemas: [schema], agent }: InitResult): string[] {
  const agentState = agent
    ? `The agent is ${agent}.`
    : 'No agent is on, so nothing costs money until you uncomment one.';
  return [
    status === 'kept'
      ? `Kept ${shownPath(config)} as it is. --force replaces it.`
      : `Wrote ${shownPath(config)}. ${agentState}`,
    ...(backup ? [`The old one is in ${shownPath(backup)}.`] : []),
    ...(schema ? [`Wrote the schemas for your editor to ${shownPath(dirname(schema))}. Commit them too.`] : []),
  ];
}

function hookChanges({ settings, added, notes }: HooksPlan): string[] {
  const file = shownPath(settings);
  return [added.length > 0 ? `Added to ${file}: ${added.join(', ')}.` : `The hooks are in ${file} already.`, ...notes];
}

function nextSteps({ plan }: InitResult): string[][] {
  const run = `fixbook run health-fix${plan.checks.length > 0 ? '' : ' --error-source "<command>"'}`;
  return [
    [`${run} --dry-run`, 'see what it would do'],
    [run, 'fix errors and commit the fixes'],
    ['fixbook list', 'see the playbooks'],
  ];
}
