import { Command, Flags } from '@oclif/core';
import { rootOf } from '../../runtime/project/project.js';
import { commonFlags } from '../base-command.js';

export class Lsp extends Command {
  static override summary = 'Serve an editor, by the Language Server Protocol on stdio.';
  static override description =
    "It gives `check`'s problems as you type, and completion, hover and go-to-definition. Like `check`, it imports the plugins that the project's config names, and runs nothing else of the project's.";
  static override flags = {
    directory: commonFlags.directory,
    plugins: Flags.boolean({
      default: true,
      allowNo: true,
      description: "Import the config's plugins. Turn it off for code that you do not trust.",
    }),
    // Clients add these unasked. The library reads the second for itself.
    stdio: Flags.boolean({ hidden: true }),
    clientProcessId: Flags.string({ hidden: true }),
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Lsp);
    const folder = flags.directory === undefined ? undefined : rootOf({ cwd: flags.directory });
    const { serve } = await import('../lsp/serve.js');
    serve({ folder, runsPlugins: flags.plugins, version: this.config.version });
  }

  /** `main` reports every failure, in one way. */
  protected override async catch(error: Error): Promise<never> {
    throw error;
  }
}
