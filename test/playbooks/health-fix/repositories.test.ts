import { execSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { scriptedAgent } from '../../support/scripted-agent.ts';
import { cheaplyChecked, commitCount, healthFix, lastCommit, mend, right, TSCONFIG, wrong } from './broken-project.ts';

const regressThenMend = () => cheaplyChecked([{ write: { 'src/c.ts': wrong('c') } }, mend('a', 'b')]);

async function expectFixedButUncommitted(project, why, options) {
  const { exit, json } = await healthFix(project, [], options);
  expect([exit, json.outputs.commit, json.message]).toEqual([0, null, expect.stringMatching(why)]);
  expect([project.read('src/a.ts'), project.exists('src/c.ts')]).toEqual([right('a'), false]);
}

test('outside a git repository it rolls back and fixes all the same', async () => {
  const project = regressThenMend();
  rmSync(project.path('.git'), { recursive: true });
  await expectFixedButUncommitted(project, /uncommitted.*repository/);
});

test("with no commits yet, the user's files are not committed for them", async () => {
  const project = regressThenMend();
  rmSync(project.path('.git'), { recursive: true });
  project.git('init');
  project.git('add', 'notes.md');
  await expectFixedButUncommitted(project, /uncommitted/);
  expect([project.git('ls-files'), project.git('rev-list', '--all')]).toEqual(['notes.md', '']);
});

test('a merge in progress is still in progress afterwards, with its conflict', async () => {
  const project = regressThenMend();
  for (const branch of ['theirs', 'ours']) {
    project.git('switch', '--create', branch, 'main');
    project.write({ 'notes.md': `${branch}\n` });
    project.git('commit', '--all', '--message', branch);
  }
  expect(() => project.git('merge', 'theirs')).toThrow();
  const merge = () => [
    project.git('rev-parse', 'HEAD', 'MERGE_HEAD'),
    project.git('ls-files', '--stage'),
    project.read('notes.md'),
  ];
  const before = merge();
  await expectFixedButUncommitted(project, /uncommitted.*merge/);
  expect(merge()).toEqual(before);
});

test('with no git identity the fix is kept, and the run says how to set one', async () => {
  const project = regressThenMend();
  project.git('config', 'user.useConfigOnly', 'true');
  await expectFixedButUncommitted(project, /uncommitted.*user\.email/, { env: { HOME: folder().root } });
  expect([commitCount(project), project.git('diff', '--cached')]).toEqual([1, '']);
});

test('a project in a subfolder is fixed, shown and undone, and its neighbours are left alone', async () => {
  const config = JSON.stringify({ agent: scriptedAgent([mend('a')]).settings });
  const project = repository({
    'app/tsconfig.json': TSCONFIG,
    'app/src/a.ts': wrong('a'),
    'app/.fixbook/config.yaml': config,
    'other/b.ts': wrong('b'),
  });
  project.install('typescript', 'typescript7');
  project.write({ 'other/b.ts': wrong('mine') });
  const before = project.contents();
  expect((await healthFix(project, ['-C', 'app'])).json).toMatchObject({ outcome: 'pass', outputs: { initial: 1 } });
  expect(lastCommit(project)).toEqual(['app/src/a.ts']);
  expect((await fixbook(project, ['diff'])).stdout).toContain('+++ b/app/src/a.ts');
  expect((await fixbook(project, ['undo', 'last'])).exit).toBe(0);
  expect(project.contents()).toEqual(before);
});

test.each([
  ['a missing checker', ['--error-source', 'ruff'], /^error: .*ruff.*\nhint: .+\n$/],
  ['a missing command', ['--error-source', 'no-such-checker --all'], /^error: .*no-such-checker.*\nhint: .+\n$/],
  ['no check at all', [], /^error: This project has no check.*\n.*--error-source.*\n$/],
])('%s gets a cause and a remedy', async (_, flags, complaint) => {
  const project = repository({ 'a.py': 'import os\n' });
  const tools = folder();
  for (const name of ['git', 'sh'])
    symlinkSync(execSync(`command -v ${name}`, { encoding: 'utf8' }).trim(), tools.path(name));
  const { exit, stderr } = await fixbook(project, ['run', 'health-fix', '--quiet', ...flags], {
    env: { PATH: tools.root },
  });
  expect([exit, stderr]).toEqual([2, expect.stringMatching(complaint)]);
  expect(project.git('status', '--porcelain')).toBe('');
});
