// A patch becomes a commit in a bare repository. So no file of the project is ever on disk, to be run or obeyed.
import { join } from 'node:path';
import { defineAction, flag, inputOf, NOTHING, outputOf, text, texts } from '../../sdk/index.js';
import { endOfOutput } from '../../workspace/git/git-command.js';
import { PATCH } from './handover.js';
import { fetchCommits, gitIn, remoteUrl, tipOf, withToken } from './remote.js';
import { IDENTITY, isRepair, TRAILER } from './repair-commit.js';
import { temporaryFolder } from './runner.js';

const store = text('The bare repository that has the commit.');

export const apply = defineAction({
  description: 'Makes a commit of the patch that was handed over.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf({ path: text("The patch's folder."), head: text('The parent.'), message: text('The message.') }, [
    'path',
    'head',
    'message',
  ]),
  output: outputOf({
    store,
    commit: text('Empty when the patch does not apply.'),
    files: texts('Every path that differs from the parent, as git sees it and not as the patch says.'),
    on_repair: flag('The parent is a repair itself.'),
    detail: text('Why it does not apply.'),
  }),
  standIn: { store: 'store', commit: 'commit', files: ['file'], on_repair: false, detail: '' },
  describe: ({ head }) => `commit the patch on ${head}`,
  async run({ path, head, message }, { exec }) {
    const store = temporaryFolder();
    const git = gitIn(exec, store).withEnvironment({ ...IDENTITY, GIT_DIR: store });
    await git.run(['init', '--quiet', '--bare', '--template=']);
    await fetchCommits(git, [head], '--depth=1');
    const facts = { store, on_repair: await isRepair(git, head) };

    await git.run(['read-tree', head]);
    const applied = await git.attempt(['apply', '--cached', '--whitespace=nowarn', join(path, PATCH)]);
    if (!applied.ok) return { ...facts, commit: '', files: [], detail: endOfOutput(applied) };
    const tree = await git.text(['write-tree']);
    const commit = await git.text(['commit-tree', '-p', head, tree], `${message.trim()}\n\n${TRAILER}: ${head}\n`);
    const names = await git.text(['diff-tree', '-r', '-z', '--name-only', '--no-renames', head, commit]);
    return { ...facts, commit, files: names.split('\0').filter(Boolean), detail: '' };
  },
});

export const tip = defineAction({
  description: 'Says where a branch stands on GitHub now.',
  effect: 'read',
  input: inputOf({ store, branch: text('Its name.') }, ['store', 'branch']),
  output: outputOf({ commit: text('Empty when there is no such branch.'), is_repair: flag('That is a repair.') }),
  standIn: { commit: 'head', is_repair: false },
  async run({ store, branch }, { exec }) {
    const git = gitIn(exec, store).withEnvironment({ GIT_DIR: store });
    const commit = await tipOf(git, branch);
    if (!commit) return { commit: '', is_repair: false };
    await fetchCommits(git, [commit], '--depth=1');
    return { commit, is_repair: await isRepair(git, commit) };
  },
});

export const push = defineAction({
  description: 'Moves a branch on GitHub to a commit, if it still stands where it was seen.',
  effect: 'write',
  claims: () => NOTHING,
  input: inputOf(
    { store, commit: text('The repair.'), branch: text('Its name.'), from: text('Empty for a new branch.') },
    ['store', 'commit', 'branch', 'from'],
  ),
  output: outputOf({ pushed: flag('The branch was moved.'), detail: text("Git's reason, if not.") }),
  standIn: { pushed: true, detail: '' },
  describe: ({ branch }) => `push to ${branch}`,
  async run({ store, commit, branch, from }, { exec }) {
    const git = withToken(gitIn(exec, store).withEnvironment({ GIT_DIR: store }));
    const ref = `refs/heads/${branch}`;
    const result = await git.attempt(['push', `--force-with-lease=${ref}:${from}`, remoteUrl(), `${commit}:${ref}`]);
    return { pushed: result.ok, detail: result.ok ? '' : endOfOutput(result) };
  },
});
