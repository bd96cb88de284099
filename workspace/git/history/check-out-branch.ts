import type { StepContext } from '../../../engine/actions/action-context.js';
import { preview } from '../../../engine/data/cut-text.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { endOfOutput } from '../git-command.js';
import { type Repository, WorkTree } from '../work-tree.js';
import { awaitLocks, clearOwnLocks, writeRefs } from './locks.js';
import { operationIn } from './operation.js';
import { type History, readHistory, shortName } from './read-history.js';

export interface BranchResult {
  status: 'checked_out' | 'exists' | 'missing' | 'blocked';
  detail: string;
}

const CHECKED_OUT: BranchResult = { status: 'checked_out', detail: '' };

export async function checkOutBranch(context: StepContext, name: string, create: boolean): Promise<BranchResult> {
  const { repository, top } = new WorkTree(context);
  if (!repository) {
    throw new FixbookError('not-a-repository', `${top} is not in a git repository.`, { hint: 'Run `git init` there.' });
  }
  const isValid = (await repository.git.attempt(['check-ref-format', `refs/heads/${name}`])).ok;
  if (!isValid || /^(-|HEAD$|@$)/.test(name)) {
    throw new FixbookError('bad-branch', `${preview(name, 200)} cannot be the name of a branch.`, {
      hint: 'Use letters, digits, dashes and slashes.',
    });
  }
  clearOwnLocks(repository);
  await awaitLocks(repository);
  const operation = await operationIn(repository);
  if (operation) return { status: 'blocked', detail: `A ${operation} is in progress. Finish or abort it.` };
  const history = await readHistory(repository);
  return create ? createBranch(repository, history, name, context) : switchTo(repository, history, name);
}

/** Only refs are written, so neither the files nor the index can be touched. */
async function createBranch(
  repository: Repository,
  { head, branch, branches }: History,
  name: string,
  context: StepContext,
): Promise<BranchResult> {
  const ref = `refs/heads/${name}`;
  const isOursFromBeforeCrash = context.remembered === name && branches[ref] === head;
  if (!isOursFromBeforeCrash) {
    const obstacle = await obstacleTo(repository, name);
    if (obstacle) return obstacle;
    context.remember(name);
    if (head) await writeRefs(repository, [ref], ['update-ref', '-m', 'branch: Created from HEAD', ref, head, '']);
  }
  // In git's own words, which `git switch -` reads.
  const reason = `checkout: moving from ${branch ? shortName(branch) : head} to ${name}`;
  if (branch !== ref) await writeRefs(repository, [], ['symbolic-ref', '-m', reason, 'HEAD', ref]);
  return CHECKED_OUT;
}

async function obstacleTo({ git }: Repository, name: string): Promise<BranchResult | null> {
  const refs = await git.text(['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes']);
  // Many file systems ignore case.
  const wanted = name.toLowerCase();
  const others = refs.split('\n').map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, '').toLowerCase());
  if (others.some((other) => other === wanted || other.startsWith(`${wanted}/`))) {
    return { status: 'exists', detail: `The name ${name} is taken.` };
  }
  const parent = others.find((other) => wanted.startsWith(`${other}/`));
  return parent ? { status: 'blocked', detail: `Git cannot have both ${parent} and ${name} as branches.` } : null;
}

async function switchTo({ git }: Repository, { branch, branches }: History, name: string): Promise<BranchResult> {
  const ref = `refs/heads/${name}`;
  if (branch === ref) return CHECKED_OUT;
  if (!branches[ref] && (await git.text(['for-each-ref', `refs/remotes/*/${name}`])) === '') {
    return { status: 'missing', detail: `There is no branch ${name}.` };
  }
  const result = await git.attempt(['switch', '--guess', '--no-overwrite-ignore', name], { interruptible: false });
  // A post-checkout hook that fails makes git fail after the switch.
  const isThere = (await git.optional(['symbolic-ref', '--quiet', 'HEAD'])) === ref;
  return isThere ? CHECKED_OUT : { status: 'blocked', detail: endOfOutput(result) };
}
