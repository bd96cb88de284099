import { expect, test, vi } from 'vitest';
import { ciPlugin } from '../../action/plugin/index.ts';
import { runAction } from '../../runtime/testing/index.ts';
import { folder, repository } from '../support/project.ts';

/** A clone of `topic` in the workspace, made once `grow` has written the history. */
function cloned(grow, ...flags) {
  const [origin, workspace] = [repository(), folder()];
  const commit = (times = 1) => {
    for (let n = 0; n < times; n++) origin.git('commit', '--quiet', '--allow-empty', '--message', `${Math.random()}`);
    return origin.git('rev-parse', 'HEAD');
  };
  const wanted = grow(origin.git, commit);
  workspace.git('clone', '--quiet', '--branch=topic', ...flags, `file://${origin.root}`, '.');
  vi.stubEnv('GITHUB_WORKSPACE', workspace.root);
  vi.stubEnv('GITHUB_SERVER_URL', 'file://');
  vi.stubEnv('GITHUB_REPOSITORY', origin.root.slice(1));
  vi.stubEnv('RUNNER_TEMP', folder().root);
  const act = (name, input) => runAction(ciPlugin.actions[name], { folder: '.', ...input }, { root: folder().root });
  const head = origin.git('rev-parse', 'topic');
  return { workspace, wanted, act, compare: (base) => act('checkout', { head, base, keep_merge: false }) };
}

test('an earlier common commit that comes into sight first is not taken for the merge base', async () => {
  const { compare, wanted } = cloned((git, commit) => {
    git('branch', 'old');
    const base = commit(10);
    git('branch', 'topic');
    commit(10);
    git('switch', '--quiet', 'old');
    commit();
    // Both sides reach the first commit in two steps, by way of `old`.
    git('switch', '--quiet', '--create', 'other', 'old^');
    commit();
    for (const [branch, side] of Object.entries({ main: 'old', topic: 'other' })) {
      git('switch', '--quiet', branch);
      git('merge', '--quiet', '--no-edit', side);
    }
    return base;
  }, '--depth=1');
  expect((await compare('main')).base).toBe(wanted);
});

test('a whole clone stays whole, and a base that is missing or unrelated is named', async () => {
  const { compare, workspace, wanted } = cloned((git, commit) => {
    const base = commit();
    git('switch', '--quiet', '--create', 'topic');
    commit();
    git('switch', '--quiet', '--orphan', 'pages');
    commit();
    return base;
  }, '--single-branch');
  expect([(await compare('')).base, (await compare(wanted)).base]).toEqual([wanted, wanted]);
  await expect(compare('mian')).rejects.toThrow('no branch "mian"');
  await expect(compare('pages')).rejects.toThrow('no commit in common');
  expect(workspace.git('rev-parse', '--is-shallow-repository')).toBe('false');
});

test('credentials are found in an included file, in a URL and as an SSH key, and are not repeated', async () => {
  const { workspace, act } = cloned((git) => git('branch', 'topic'));
  const included = folder({ config: '[http "https://git.invalid/"]\nextraheader = AUTHORIZATION: basic c2VjcmV0\n' });
  workspace.git('config', 'http.extraheader', 'X-Trace: 1');
  expect((await act('credentials')).stored).toEqual([]);

  workspace.git('config', `includeIf.gitdir:${workspace.path('.git')}.path`, included.path('config'));
  workspace.git('config', 'url.https://secret@git.invalid/.insteadOf', 'git@git.invalid:');
  workspace.git('config', 'core.sshCommand', 'ssh -i "$RUNNER_TEMP/key"');
  expect((await act('credentials')).stored.sort()).toEqual([
    'core.sshcommand',
    'http.https://git.invalid/.extraheader',
    'url.https://***@git.invalid/.insteadof',
  ]);
});
