import { Args } from '@oclif/core';
import { own } from '../../engine/data/json.js';
import { suggest } from '../../engine/errors/suggest.js';
import { BaseCommand, commonFlags, type Report } from '../base-command.js';
import { EVENTS } from '../hooks/events.js';
import { plain } from '../output/terminal.js';

export class Hook extends BaseCommand {
  static override summary = "Answer an event of a coding agent's session.";
  static override description = 'It exits with 0 whatever happens, so that it never stops the agent that calls it.';
  static override args = {
    event: Args.string({ description: `One of: ${Object.keys(EVENTS).join(', ')}.`, ignoreStdin: true }),
  };
  static override flags = commonFlags;

  protected async report(): Promise<Report> {
    try {
      const { args, flags } = await this.parse(Hook);
      const { event = '' } = args;
      const answer = own(EVENTS, event);
      if (!answer) throw new Error(`There is no event "${event}". ${suggest(event, Object.keys(EVENTS))}`);
      const text = await answer(flags.directory);
      return { json: { text }, text };
    } catch (error) {
      this.parsed = true;
      process.stderr.write(`fixbook hook: ${plain((error as Error).message)}\n`);
      return { json: { text: '' }, text: '' };
    }
  }
}
