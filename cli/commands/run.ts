import { Flags } from '@oclif/core';
import { loadToRun, runPlaybook } from '../../runtime/entry-points.js';
import { parseAssignments } from '../../runtime/project/policy-overrides.js';
import { forBase } from '../../runtime/runs/base-option.js';
import { forWorktree } from '../../runtime/runs/worktree-option.js';
import { playbookArgument, type Report, setFlag } from '../base-command.js';
import { agentFlag, type Invocation, PlaybookCommand } from '../playbook-command.js';
import { inputsFrom, requireInputs } from '../playbook-flags.js';
import { parseBudget, watchFlags, watchRun } from '../watch-run.js';

const flags = {
  set: setFlag,
  inputs: Flags.string({ helpValue: 'FILE|-', description: "Read the playbook's inputs from a YAML or JSON file." }),
  agent: agentFlag,
  'dry-run': Flags.boolean({ description: 'Say what would be done, and change nothing.' }),
  worktree: Flags.boolean({
    allowNo: true,
    description: 'Work in a private work tree, and merge the result at the end.',
  }),
  ...watchFlags,
};

export class Run extends PlaybookCommand<typeof flags> {
  static override summary = 'Run a playbook.';
  static override description =
    "The playbook's inputs are flags too. `fixbook run <playbook> --help` lists them, with its policy. Add --all for that of its phases and parts.";
  static override examples = [
    '<%= config.bin %> run health-fix',
    '<%= config.bin %> run health-fix --error-source eslint+tsc --set commit=none',
    '<%= config.bin %> run health-fix --worktree',
    '<%= config.bin %> run ./my-playbook.yaml --dry-run',
  ];
  static override args = { playbook: playbookArgument };
  static override flags = flags;

  protected override readonly yieldingFlags = ['worktree'];
  protected override readonly load = loadToRun;

  protected async start({ loaded: asNamed, own, given }: Invocation<typeof flags>): Promise<Report> {
    const inputs = await inputsFrom(asNamed.playbook, { ...given, file: own.inputs });
    const loaded = forWorktree(await forBase(asNamed, inputs), { worktree: own.worktree });
    const { playbook } = loaded;
    const options = {
      inputs: requireInputs(playbook, inputs),
      policy: parseAssignments(playbook, own.set),
      budget: parseBudget(own.budget),
      agent: own.agent,
      dryRun: own['dry-run'],
      worktree: own.worktree,
    };
    return watchRun(own, (watch) => runPlaybook(loaded, { ...options, ...watch }));
  }
}
