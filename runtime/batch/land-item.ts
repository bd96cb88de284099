import { basename, join } from 'node:path';
import type { ActionContext } from '../../engine/actions/action-context.js';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { toText } from '../../workspace/git/byte-path.js';
import { endOfOutput, type Git } from '../../workspace/git/git-command.js';
import { withoutHooks } from '../../workspace/git/private-tree/repository.js';
import { runLoaded } from '../run-playbook.js';
import { pack } from '../runs/archive.js';
import { Batch } from './batch.js';
import type { LandingRecord } from './batch-files.js';
import { Round } from './round.js';
import { asPauseOfBatch } from './run-item.js';
import type { LandInput, Landing } from './schemas.js';
import { endingOf, runIn, supervised } from './work-on-item.js';

const NOTHING = { commit: null, conflicts: [], verdict: null, message: '', run: null };

export async function landItem(input: LandInput, context: ActionContext): Promise<Landing> {
  const batch = await Batch.of(context);
  const round = await Round.of(batch, input);
  const { repository, item } = round;
  const top = join(batch.plan.home, `landing-${repository.key}`, basename(repository.record.top));
  batch.show(item, 'waiting to land');
  try {
    return await repository.landing(() => land(round, top, input.command ?? ''));
  } finally {
    batch.show(item, null);
  }
}

async function land(round: Round, top: string, command: string): Promise<Landing> {
  const { batch, repository, item } = round;
  const { base, commit, attempt } = round.record;
  if (!commit || !attempt) throw new FixbookError('nothing-to-land', `${item.label} has no commit to land.`);
  const commits = await repository.landedCommits();
  const earlier = batch.landingsOf(repository, commits);
  const done = earlier.find(({ number }) => number === item.number);
  if (done) return done.landing;

  batch.show(item, 'landing');
  const tip = commits[0] ?? repository.record.base;
  const git = withoutHooks(repository.git.in(top));
  const isAhead = tip === base && (await repository.git.attempt(['merge-base', '--is-ancestor', base, commit])).ok;
  await repository.addWorktree(top, isAhead ? commit : tip);
  try {
    const conflict = isAhead ? undefined : await replay(git, base, commit);
    if (conflict) return conflict;
    const [head = '', tree, tipTree] = (await git.text(['rev-parse', 'HEAD', 'HEAD^{tree}', `${tip}^{tree}`])).split(
      '\n',
    );
    if (tree === tipTree) return { ...NOTHING, status: 'redundant' };

    await repository.furnish(top, head);
    const own = { number: item.number, inputs: item.inputs, outputs: attempt.outputs };
    const landing = await verify(round, top, head, command, [...earlier, own]);
    if (landing.status !== 'landed') return landing;
    batch.noteLanding(repository, head, { ...own, landing });
    await repository.setBranch(repository.resultBranch, head);
    return landing;
  } finally {
    await repository.removeWorktree(top);
  }
}

/** Puts the commits after `base` on top of the checkout. Gives the conflict, if there is one. */
async function replay(git: Git, base: string, commit: string): Promise<Landing | undefined> {
  const result = await git.attempt(['cherry-pick', '--allow-empty', '--keep-redundant-commits', `${base}..${commit}`]);
  if (result.ok) return undefined;
  const conflicts = (await git.list(['diff', '-z', '--name-only', '--diff-filter=U'])).map(toText);
  return { ...NOTHING, status: 'conflict', conflicts, message: conflicts.length > 0 ? '' : endOfOutput(result) };
}

async function verify(
  { batch, repository, item }: Round,
  top: string,
  head: string,
  command: string,
  results: readonly Omit<LandingRecord, 'landing'>[],
): Promise<Landing> {
  const verifier = batch.playbookIn(top, repository, 'verifier');
  const landed = results.map(({ inputs, outputs }) => ({ inputs, outputs }) as JsonMap);
  const options = supervised(batch.supervisionOf(item, 'verifying: '));
  const result = await runLoaded(verifier, {
    ...options,
    supervisor: { ...options.supervisor, disposable: true },
    inputs: { command, policy: batch.policyIn(repository), landed },
    agent: batch.plan.agent ?? undefined,
  });
  if (result.outcome === 'paused') throw asPauseOfBatch(result, batch.id);
  const verdict = { ...NOTHING, verdict: result.outcome, message: endingOf(result).message };
  if (result.exit === 0) return { ...verdict, status: 'landed', commit: head };
  const run = runIn(repository.workspaceAt(top, head));
  if (run) batch.archive(await pack(run, verifier.project.registry), 'verifier', item, repository);
  return { ...verdict, status: 'failed', run: run?.id ?? null };
}
