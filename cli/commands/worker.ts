import { Flags } from '@oclif/core';
import { toMilliseconds } from '../../engine/data/duration.js';
import { Secrets } from '../../engine/data/secrets.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { withoutPassword } from '../../runtime/batch/queue/connect.js';
import { openProject } from '../../runtime/project/open-project.js';
import { agentOf } from '../../runtime/run-playbook.js';
import { BaseCommand, commonFlags, type Report, repeatable } from '../base-command.js';
import { listenForInterrupt } from '../interrupt.js';
import { plain, plural } from '../output/terminal.js';
import { agentFlag } from '../playbook-command.js';

const SHORTEST_LEASE_MS = 1000;

export class Worker extends BaseCommand {
  static override summary = 'Take the items of batches from a queue, and run them.';
  static override description =
    "It clones each item's repository and uses its own agent and keys, from the config in its folder. Whoever can write to the queue can run commands here. Ctrl-C hands back the jobs under way.";
  static override examples = [
    "<%= config.bin %> worker --queue redis://queue.internal --allow 'https://github.com/acme/*'",
  ];
  static override flags = {
    queue: Flags.string({ helpValue: 'redis://…', description: 'The Redis that `fanout --queue` was given.' }),
    allow: repeatable('GLOB', 'Serve the repositories whose URL or path matches.'),
    jobs: Flags.integer({ min: 1, default: 1, helpValue: 'N', description: 'How many items to run at once.' }),
    lease: Flags.string({
      default: '30s',
      helpValue: 'TIME',
      description: 'After so long a silence, its jobs go to another worker.',
    }),
    agent: agentFlag,
    ...commonFlags,
  };

  protected async report(): Promise<Report> {
    const { flags } = await this.parse(Worker);
    const { allow = [], jobs } = flags;
    if (flags.queue === undefined)
      throw new FixbookError('bad-usage', 'worker needs --queue.', {
        hint: 'Give it as in --queue redis://localhost.',
      });
    if (allow.length === 0) {
      throw new FixbookError('bad-usage', 'A worker serves only the repositories that --allow names.', {
        hint: "Give one or more, as in --allow 'https://github.com/acme/*'.",
      });
    }
    const queue = withoutPassword(flags.queue);
    const leaseMs = Math.max(SHORTEST_LEASE_MS, toMilliseconds(flags.lease));
    const project = await openProject({ cwd: flags.directory });
    const agent = agentOf(project, flags.agent);
    const secrets = new Secrets();
    const log = (message: string): void => void process.stderr.write(`${plain(secrets.hide(message))}\n`);
    const { signal, stopListening } = listenForInterrupt(
      () => log('Stopping. Press Ctrl-C again to quit at once.'),
      () => process.exit(3),
    );
    const { serveQueue } = await import('../../runtime/batch/queue/worker.js');
    const answered = await serveQueue({ queue, allow, jobs, leaseMs, project, agent, signal, log }).finally(
      stopListening,
    );
    return { json: { answered }, text: `Answered ${plural(answered, 'job')}.` };
  }
}
