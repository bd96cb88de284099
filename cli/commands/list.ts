import { Flags } from '@oclif/core';
import { type ListedPlaybook, listActions, listPlaybooks } from '../../runtime/list-contents.js';
import { builtInPlugins } from '../../runtime/project/built-in-plugins.js';
import { openProject } from '../../runtime/project/open-project.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { columns, indent, plain, plural } from '../output/terminal.js';

export class List extends BaseCommand {
  static override summary = 'List the playbooks that this project can run.';
  static override flags = {
    all: Flags.boolean({ description: 'Also list the built-in parts that they call, and the built-in actions.' }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { flags } = await this.parse(List);
    const project = await openProject({ cwd: flags.directory });
    const [playbooks, actions] = [listPlaybooks(project), listActions(project)];
    const { bold, dim } = this.colors;
    const firstSentence = (text: string): string => plain(text.replace(/\s+/g, ' ').replace(/(?<=\.) [A-Z`].*/, ''));
    const section = (title: string, rows: string[][]): string[] =>
      rows.length > 0 ? [`${bold(title)}\n${indent(columns(rows))}`] : [];
    const row = (name: string, note: string, about: string): string[] => [name, dim(note), firstSentence(about)];
    const rowsOf = (listed: readonly ListedPlaybook[]): string[][] =>
      listed.map(({ name, origin, description }) => row(name, origin, description));
    const parts = playbooks.filter(({ internal }) => internal);
    const shownParts = parts.filter(({ origin }) => flags.all || origin !== 'built-in');
    const isBuiltIn = (action: string): boolean => builtInPlugins.some(({ name }) => action.startsWith(`${name}.`));
    const shownActions = actions.filter(({ name }) => flags.all || !isBuiltIn(name));
    const rest = `${plural(parts.length - shownParts.length, 'part')} and ${plural(actions.length - shownActions.length, 'action')}`;
    const text = [
      ...section('PLAYBOOKS', rowsOf(playbooks.filter(({ internal }) => !internal))),
      ...section(flags.all ? 'THEIR PARTS' : "THIS PROJECT'S PARTS", rowsOf(shownParts)),
      ...section(
        flags.all ? 'ACTIONS' : "THIS PROJECT'S ACTIONS",
        shownActions.map(({ name, effect, description }) => row(name, effect, description)),
      ),
      ...(flags.all ? [] : [dim(`\`fixbook run <playbook> --help\` shows how to run one. --all adds ${rest}.`)]),
    ].join('\n\n');
    return { json: { playbooks, actions }, text };
  }
}
