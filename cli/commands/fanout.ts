import { Flags } from '@oclif/core';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { withoutPassword } from '../../runtime/batch/queue/connect.js';
import { BATCH_PLAYBOOK } from '../../runtime/batch/stored-batch.js';
import { runPlaybook } from '../../runtime/index.js';
import { loadInProject } from '../../runtime/load-playbook.js';
import { parseAssignments, refuseLockedChanges } from '../../runtime/project/policy-overrides.js';
import { playbookArgument, type Report, repeatable } from '../base-command.js';
import { itemsFrom } from '../batch-items.js';
import { agentFlag, type Invocation, PlaybookCommand } from '../playbook-command.js';
import { parseBudget, watchFlags, watchRun } from '../watch-run.js';

const flags = {
  each: repeatable('INPUT=A,B,C', 'One item for each value. Several of these give every combination.'),
  items: Flags.string({
    helpValue: 'FILE|-',
    description:
      'One item for each line of JSON: its inputs, and optionally a "repo" and a "ref". Or a file of findings.',
  }),
  jobs: Flags.integer({ min: 1, helpValue: 'N', description: 'How many run at once: 4 here, and all on a queue.' }),
  queue: Flags.string({ helpValue: 'redis://…', description: 'Hand the items to `fixbook worker` processes.' }),
  verify: Flags.string({
    helpValue: 'COMMAND',
    description: "Verify each landing with this, not the playbook's own checks.",
  }),
  copy: repeatable('GLOB', 'Give each item these uncommitted files too, even if git ignores them.'),
  set: repeatable('KEY=VALUE', "Change a policy value of the playbook. fanout.<key> changes the batch's."),
  agent: agentFlag,
  'dry-run': Flags.boolean({ description: 'Check the items, say what would be done, and change nothing.' }),
  ...watchFlags,
};

export class Fanout extends PlaybookCommand<typeof flags> {
  static override summary = 'Run a playbook for many items at once, and land the results on one branch.';
  static override description =
    "Each item has a work tree of its own, so yours is not touched. The playbook's own flags hold for every item, and the budget is for the whole batch.";
  static override examples = [
    '<%= config.bin %> fanout resolve-finding --each finding-id=F-001,F-002,F-003 --jobs 3',
    '<%= config.bin %> fanout resolve-finding --items docs/findings.json',
    '<%= config.bin %> fanout health-fix --items repositories.jsonl --queue redis://queue.internal',
  ];
  static override args = { playbook: playbookArgument };
  static override flags = flags;

  protected async start({ loaded, own, given }: Invocation<typeof flags>): Promise<Report> {
    const { jobs, agent, verify, copy, set = [] } = own;
    const queue = own.queue === undefined ? undefined : withoutPassword(own.queue);
    if (queue && agent) {
      throw new FixbookError('bad-usage', 'A worker uses its own agent, so --agent means nothing with --queue.', {
        hint: 'Give it to `fixbook worker`.',
      });
    }
    const batch = loadInProject(BATCH_PLAYBOOK, loaded.project);
    const isForBatch = (assignment: string): boolean => assignment.startsWith(`${BATCH_PLAYBOOK}.`);
    const changes = parseAssignments(
      loaded.playbook,
      set.filter((assignment) => !isForBatch(assignment)),
    );
    refuseLockedChanges(loaded.project, loaded.playbook, changes);
    const items = await itemsFrom(loaded.playbook, given, own.each ?? [], own.items);
    const inputs = { playbook: loaded.reference, items, set: changes, jobs, agent, queue, verify, copy };
    const options = {
      inputs: Object.fromEntries(Object.entries(inputs).filter(([, value]) => value !== undefined)) as JsonMap,
      policy: parseAssignments(batch.playbook, set.filter(isForBatch)),
      budget: parseBudget(own.budget),
      agent,
      dryRun: own['dry-run'],
    };
    return watchRun(own, (watch) => runPlaybook(batch, { ...options, ...watch }));
  }
}
