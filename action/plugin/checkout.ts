import { readFileSync } from 'node:fs';
import { defineAction, FixbookError, flag, inputOf, NOTHING, outputOf, text, texts } from '../../sdk/index.js';
import type { Git } from '../../workspace/git/git-command.js';
import { fetchCommits, gitIn, tipOf } from './remote.js';
import { repairsAmong } from './repair-commit.js';
import { folderField, inWorkspace } from './runner.js';

const DEPTHS = [8, 32, 128, 512, 2048];

export const checkout = defineAction({
  description: 'Puts the checkout at the change, and fetches as much history as its merge base needs.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    {
      folder: folderField,
      head: text("The change's last commit."),
      base: text("A branch or a full commit id. Empty for the head's first parent."),
      keep_merge: flag('Stay on a merge of the head into its base, if that is what is checked out.'),
    },
    ['folder', 'head', 'base', 'keep_merge'],
  ),
  output: outputOf({ base: text('The merge base.'), repairs: texts('The repairs among the commits since.') }),
  standIn: { base: 'base', repairs: [] },
  describe: ({ head }) => `check out ${head}`,
  async run({ folder, head, base, keep_merge }, { exec }) {
    const git = gitIn(exec, inWorkspace(folder));
    const current = await git.text(['rev-parse', 'HEAD']);
    const isKept = keep_merge && (await parentsOf(git, current))[1] === head;
    const change = isKept ? current : head;

    await obtain(git, change);
    if (change !== current) await git.run(['checkout', '--quiet', '--detach', change]);
    // A merge's first parent is its base, wherever the base branch has moved since.
    const found = await mergeBase(git, change, await commitOf(git, isKept ? '' : base, change));
    return { base: found, repairs: await repairsAmong(git, `${found}..${change}`) };
  },
});

/** From the commit itself, since git shows no parents at the edge of a shallow clone. */
async function parentsOf(git: Git, commit: string): Promise<string[]> {
  const [header = ''] = (await git.text(['cat-file', 'commit', commit])).split('\n\n');
  return header.match(/(?<=^parent )\w+/gm) ?? [];
}

async function commitOf(git: Git, base: string, change: string): Promise<string> {
  if (base === '') return (await parentsOf(git, change))[0] ?? change;
  const commit = /^[0-9a-f]{40,}$/.test(base) ? base : await tipOf(git, base);
  if (commit) return commit;
  throw new FixbookError('unknown-ref', `The repository has no branch "${base}" to compare with.`, {
    hint: 'Give a branch or a full commit id as the input `base`.',
  });
}

async function isShallow(git: Git): Promise<boolean> {
  return (await git.text(['rev-parse', '--is-shallow-repository'])) === 'true';
}

/** A whole clone stays whole. */
async function obtain(git: Git, commit: string): Promise<void> {
  if ((await git.attempt(['cat-file', '-e', commit])).ok) return;
  await fetchCommits(git, [commit], ...((await isShallow(git)) ? ['--depth=1'] : []));
}

async function mergeBase(git: Git, change: string, other: string): Promise<string> {
  await obtain(git, other);
  // `--depth` would also cut a history short that the workflow asked for.
  const present = Number(await git.text(['rev-list', '--count', '--first-parent', change]));
  for (const flag of [...DEPTHS.filter((depth) => depth > present).map((depth) => `--depth=${depth}`), '--unshallow']) {
    if (!(await isCutOff(git, change, other))) break;
    await fetchCommits(git, [change, other], flag);
  }
  const found = await git.optional(['merge-base', change, other]);
  if (found) return found;
  throw new FixbookError('no-merge-base', `The change has no commit in common with ${other}.`, {
    hint: 'Give the branch that it was made from as the input `base`.',
  });
}

/** While a commit that only one side has lacks its parents, a later merge base may lie behind it. */
async function isCutOff(git: Git, change: string, other: string): Promise<boolean> {
  if (!(await isShallow(git))) return false;
  const edge = readFileSync(await git.text(['rev-parse', '--path-format=absolute', '--git-path', 'shallow']), 'utf8');
  const apart = await git.text(['rev-list', '--max-parents=0', `${change}...${other}`, '--']);
  return apart.split('\n').some((commit) => commit !== '' && edge.includes(commit));
}
