import { Command } from '@oclif/core';
import { rootOf } from '../../runtime/project/project.js';
import { commonFlags } from '../base-command.js';

export class Mcp extends Command {
  static override summary = 'Serve the playbooks as tools to a chat agent, by the Model Context Protocol on stdio.';
  static override examples = ['claude mcp add fixbook -- <%= config.bin %> mcp'];
  static override flags = { directory: commonFlags.directory };

  async run(): Promise<void> {
    const { flags } = await this.parse(Mcp);
    const root = rootOf({ cwd: flags.directory });
    const { serve } = await import('../mcp/serve.js');
    serve(root, this.config.version);
  }

  /** `main` reports every failure, in one way. */
  protected override async catch(error: Error): Promise<never> {
    throw error;
  }
}
