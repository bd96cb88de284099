import { chooseChecks, listChecks } from '../../runtime/list-checks.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { checkListText } from '../output/check-list.js';

export class Checks extends BaseCommand {
  static override summary = 'Show what health-fix would check in this project, what it leaves out, and why.';
  static override description = 'It reads files and runs nothing. To find mistakes in a playbook, use `fixbook check`.';
  static override flags = commonFlags;

  protected async report(): Promise<Report> {
    const { flags } = await this.parse(Checks);
    const list = listChecks(await chooseChecks({ cwd: flags.directory }));
    return { json: { ...list }, text: checkListText(list, this.colors) };
  }
}
