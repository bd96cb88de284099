import { Args, Flags } from '@oclif/core';
import { rootOf } from '../../runtime/project/project.js';
import { ejectPlaybook } from '../../runtime/workbench/eject-playbook.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { indent, plain, shownPath } from '../output/terminal.js';

export class Eject extends BaseCommand {
  static override summary =
    'Copy a built-in playbook with its phases and prompts into .fixbook/playbooks, for editing.';
  static override description =
    'The copy no longer follows new versions of fixbook. For a small change, write an override with `extends`.';
  static override args = {
    playbook: Args.string({ description: 'A built-in playbook.', required: true, ignoreStdin: true }),
  };
  static override flags = {
    as: Flags.string({
      helpValue: 'NAME',
      description: 'Give the copy another name, so that the built-in one stays in use.',
    }),
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { args, flags } = await this.parse(Eject);
    const name = flags.as ?? args.playbook;
    const files = ejectPlaybook(args.playbook, rootOf({ cwd: flags.directory }), name);
    const text = `Wrote:\n${indent(files.map(shownPath).join('\n'))}\n\`fixbook run ${name}\` now uses this copy. After editing it, run \`fixbook check\` and \`fixbook test\`.`;
    return { json: { playbook: name, files }, text: plain(text) };
  }
}
