import { listActions, listPlaybooks } from '../../runtime/list-contents.js';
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
    const row = (name: string, note: string, about: string): string[] => [name, dim(note), firstSentence(about)];
    const playbookRows = (isPart: boolean): string[][] =>
      playbooks.filter(({ internal }) => internal === isPart).map((one) => row(one.name, one.origin, one.description));
    const actionRows = actions.map(({ name, effect, description }) => row(name, effect, description));
    const text = [
      ...section('PLAYBOOKS', playbookRows(false)),
      ...section('THEIR PARTS', playbookRows(true)),
      ...section('ACTIONS', actionRows),
    ].join('\n\n');
    return { json: { playbooks, actions }, text };
  }
}
