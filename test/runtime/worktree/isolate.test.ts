import { expect, test } from 'vitest';
import { runPlaybook } from '../../../runtime/index.ts';
import { cheaplyChecked, right, wrong } from '../../playbooks/health-fix/broken-project.ts';
import { fixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { cel, straight } from '../small-playbooks.ts';
import { privateTrees } from './paused.ts';

/** Waits until so many agents are at work, which they must then be at once. */
const meeting = (count) => `: > "$here/at-$$"; n=0
while [ $(ls "$here" | grep -c ^at-) -lt ${count} ]; do n=$((n+1)); [ $n -lt 1200 ] || exit 1; sleep 0.1; done`;

function agentThat(script) {
  const home = folder({
    agent: `#!/bin/sh\nhere=$(dirname "$0"); prompt=$(cat)\n${script}\necho '{"summary": "Done."}'\n`,
  });
  return { use: 'command', command: [home.path('agent')] };
}

function editing(items, more, before = '') {
  const state = { call: 'inspected-edit', each: items, parallel: items.length, with: { prompt: cel('item') }, ...more };
  const done = { outputs: { outcomes: cel('steps.edit.map(one, one.outcome)') } };
  const agent = agentThat(`${before}\neval "$(echo "$prompt" | head -1)"`);
  return {
    'a.txt': 'a\n',
    'b.txt': 'b\n',
    '.fixbook/config.yaml': JSON.stringify({ agent }),
    ...straight('p', { edit: state }, { done }),
  };
}

test('isolated items edit at once, a failure erases nothing, and of two that conflict one is kept on a branch', async () => {
  const items = ['echo A > a.txt', 'echo X > a.txt; exit 1', 'echo B > b.txt', 'echo C > b.txt'];
  const project = repository(editing(items, { isolate: true }, meeting(4)));
  const { outputs, message } = await runPlaybook('p', { cwd: project.root });
  expect(outputs.outcomes?.slice(0, 2), message).toEqual(['accepted', 'failed']);
  expect(outputs.outcomes.slice(2).sort()).toEqual(['accepted', 'unmerged']);
  const branch = project.git('branch', '--list', 'fixbook/*', '--format=%(refname)');
  expect(project.read('a.txt')).toBe('A\n');
  expect([project.read('b.txt').trim(), project.git('show', `${branch}:b.txt`)].sort()).toEqual(['B', 'C']);
  expect(privateTrees()).toEqual([]);
});

test('a call is isolated outside a repository too', async () => {
  const project = folder(editing(['echo A > a.txt'], { isolate: true }));
  expect((await runPlaybook('p', { cwd: project.root })).outputs.outcomes).toEqual(['accepted']);
  expect([project.read('a.txt'), project.exists('.git')]).toEqual(['A\n', false]);
});

test('check refuses parallel edits of one tree, and a run takes them in turn', async () => {
  const project = repository(editing(['echo A > a.txt', 'sleep 1; exit 1'], {}));
  const { json, exit } = await fixbook(project, ['check', 'p', '--json']);
  expect(exit).not.toBe(0);
  expect(json.problems).toMatchObject([
    { severity: 'error', code: 'parallel-edits', hint: expect.stringContaining('isolate') },
  ]);
  expect((await runPlaybook('p', { cwd: project.root })).outputs.outcomes).toEqual(['accepted', 'failed']);
  expect(project.read('a.txt')).toBe('A\n');
});

test('the rules after an isolated call must provide for a result that is not merged', async () => {
  const next = { passed: { when: "result.outcome == 'pass'", to: 'done' } };
  const project = folder({ ...straight('inner', {}), ...straight('p', { a: { call: 'inner', isolate: true, next } }) });
  expect((await runPlaybook('p', { cwd: project.root })).error.problems).toMatchObject([{ code: 'no-fallback' }]);
});

test("health-fix's agents take their files at once under `jobs`, also within --worktree", async () => {
  const script = `file=$(echo "$prompt" | sed -n 's/^\\(src.*ts\\):1:.*/\\1/p')\n${meeting(2)}\nsed -i.bak "s/'one'/1/" $file && rm $file.bak`;
  const decompose = { extends: 'health-fix', vars: { stalls: 4, tier: 'strong' } };
  const files = { '.fixbook/playbooks/health-fix.yaml': JSON.stringify(decompose) };
  const project = cheaplyChecked(null, { files, config: { agent: agentThat(script) } });
  expect(project.read('src/a.ts')).toBe(wrong('a'));
  const policy = { jobs: 2, typescript_fixes: [] };
  const { outcome, outputs, message } = await runPlaybook('health-fix', { cwd: project.root, policy, worktree: true });
  expect([outcome, outputs.rounds], message).toEqual(['pass', 1]);
  expect([project.read('src/a.ts'), project.read('src/b.ts')]).toEqual([right('a'), right('b')]);
  expect([project.git('status', '--porcelain'), project.git('rev-parse', 'HEAD'), privateTrees()]).toEqual([
    '',
    outputs.commit,
    [],
  ]);
});
