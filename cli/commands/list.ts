import { type ListedPlaybook, listActions, listPlaybooks } from '../../runtime/list-contents.js';
import { openProject } from '../../runtime/project/open-project.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { columns, indent, plain } from '../output/terminal.js';

export class List extends BaseCommand {
  static override summary = 'List the playbooks and actions that this project can use.';
  static override flags = commonFlags;

  protected async report(): Promise<Report> {
    const { flags } = await this.parse(List);
    const project = await openProject({ cwd: flags.directory });
    const [playbooks, actions] = [listPlaybooks(project), listActions(project)];
    const { bold, dim } = this.colors;
    const firstSentence = (text: string): string => plain(text.replace(/\s+/g, ' ').replace(/(?<=\.) [A-Z`].*/, ''));
    const section = (title: string, rows: string[][]): string[] =>
      rows.length > 0 ? [`${bold(title)}\n${indent(columns(rows))}`] : [];
    const rowOf = ({ name, origin, description }: ListedPlaybook): string[] => [
      name,
      dim(origin),
      firstSentence(description),
    ];
    const text = [
      ...section('PLAYBOOKS', playbooks.filter(({ internal }) => !internal).map(rowOf)),
      ...section('THEIR PARTS', playbooks.filter(({ internal }) => internal).map(rowOf)),
      ...section(
        'ACTIONS',
        actions.map(({ name, effect, description }) => [name, dim(effect), firstSentence(description)]),
      ),
    ].join('\n\n');
    return { json: { playbooks, actions }, text };
  }
}
