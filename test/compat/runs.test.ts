import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { right, wrong } from '../playbooks/health-fix/broken-project.ts';
import { checkout, folder } from '../support/project.ts';
import { released } from './released.ts';

describe.each(['finished-run', 'paused-run', 'finished-batch', 'paused-batch'])('the %s', (name) => {
  test('is listed, explained, diffed and reported as the release did it', async () => {
    const { ask, said } = released(name);
    expect(await ask('runs')).toMatchObject(said.runs);
    for (const [run, { steps, files, patch, attempts }] of Object.entries(said.views)) {
      const [explained, diff, report] = await Promise.all([ask('explain', run), ask('diff', run), ask('report', run)]);
      const lines = explained.steps.map(({ playbook, state, rule }) => `${playbook} ${state} ${rule ?? ''}`.trim());
      expect(lines).toEqual(steps.split('\n'));
      const tried = attempts.filter(({ action }) => /^(agent.edit|check.fix)$/.test(action));
      expect(explained.attempts).toMatchObject(tried.map(({ key, fate }) => ({ key, fate })));
      expect(diff).toMatchObject({ run, files, patch });
      expect(report).toMatchObject({ run, attempts, left_out: [] });
      expect(readFileSync(report.file, 'utf8')).toContain(run);
    }
  });

  test('replays through the playbooks that it recorded', async () => {
    const { ask, read, said } = released(name);
    const { run, playbook } = said.result;
    const { texts } = JSON.parse(read(`.git/fixbook/runs/${run}/playbook.json`));
    const then = folder(
      Object.fromEntries(Object.entries(texts).map(([path, text]) => [path.slice(checkout.length), text])),
    );
    const file = then.path(`playbooks/${playbook}.yaml`);
    expect(await ask('replay', run, '--playbook', file)).toMatchObject(said.replayed);
  });

  test("replays through today's playbooks, as far as the first step that they have gained", async () => {
    const { ask, said } = released(name);
    const { run, same, outcome } = said.replayed;
    const gained = {
      difference: { reason: 'It now starts at the `if` of enter_branch, and started at choose_checks.' },
    };
    const expected = said.result.playbook === 'health-fix' ? gained : { difference: null, same, outcome };
    expect(await ask('replay', run)).toMatchObject({ run, ...expected });
  });
});

const repeated = (result) => ({ ...result, message: `Run ${result.run} had already ended.\n${result.message}` });

function expectOnlyUsersWork({ git, read }) {
  expect(git('status', '--porcelain', '--', '.', ':!.fixbook/issues')).toBe(' M notes.md');
  expect(read('notes.md')).toBe('Notes, not yet committed\n');
}

async function expectUndone(project, files, commits) {
  const { ask, git, read, said } = project;
  expect(await ask('undo', said.result.run)).toMatchObject({ undone: true, files, conflicts: [], commits });
  expect([read('src/a.ts'), read('src/b.ts')]).toEqual([wrong('a'), wrong('b')]);
  expect(git('log', '--format=%s')).toBe('Start');
  expectOnlyUsersWork(project);
}

describe('the finished run', () => {
  test('repeats its result on resume, and is undone with its commit', async () => {
    const project = released('finished-run');
    expect(await project.ask('resume')).toMatchObject(repeated(project.said.result));
    expect(project.git('rev-parse', 'HEAD')).toBe(project.said.result.outputs.commit);
    await expectUndone(project, ['src/a.ts', 'src/b.ts'], 'take_back');
    expect(await project.ask('runs')).toMatchObject([{ status: 'undone' }]);
  });

  test('is not undone over a later edit', async () => {
    const { ask, read, write } = released('finished-run');
    write({ 'src/a.ts': right('later') });
    expect(await ask('undo', 'last')).toMatchObject({ undone: false, conflicts: ['src/a.ts'] });
    expect([read('src/a.ts'), read('src/b.ts')]).toEqual([right('later'), right('b')]);
  });
});

describe('the paused run', () => {
  async function expectFinished(project) {
    const { ask, git, exists, write, said } = project;
    expect(readdirSync(project.path('.fixbook/issues'))).toEqual([expect.stringMatching(/^chore-fix-tsc-errors/)]);
    write({ 'src/b.ts': right('b') });
    expect(await ask('resume')).toMatchObject({
      run: said.result.run,
      outcome: 'pass',
      outputs: { initial: 2, remaining: 0, rounds: 2, commit: git('rev-parse', 'HEAD') },
    });
    expect(git('show', '--format=%s', '--name-only')).toBe('chore: fix tsc errors (2 resolved)\n\nsrc/a.ts\nsrc/b.ts');
    expect(exists('.fixbook/issues')).toBe(false);
    expectOnlyUsersWork(project);
  }

  test('resumes, commits both rounds and closes its issue, and all of it can be undone', async () => {
    const project = released('paused-run');
    await expectFinished(project);
    await expectUndone(project, ['src/a.ts', 'src/b.ts'], 'take_back');
  });

  test('resumes when the folder of the release is gone', async () => {
    const project = released('paused-run', { installed: folder().path('removed') });
    rmSync(project.path('node_modules/typescript'));
    symlinkSync(`${checkout}/node_modules/typescript7`, project.path('node_modules/typescript'));
    await expectFinished(project);
  });

  test('still has its open attempt inspected', async () => {
    const { ask, read, write } = released('paused-run');
    write({ 'src/b.ts': `// @ts-ignore\n${wrong('b')}` });
    expect(await ask('resume')).toMatchObject({
      outcome: 'paused',
      outputs: { reason: 'manual', prompt: expect.stringMatching(/REJECTED.*ts.ignore/s) },
    });
    expect([read('src/a.ts'), read('src/b.ts')]).toEqual([right('a'), wrong('b')]);
  });

  test('takes --set', async () => {
    const { ask, git, write } = released('paused-run');
    write({ 'src/b.ts': right('b') });
    expect(await ask('resume', '--set', 'commit=none')).toMatchObject({ outcome: 'pass', outputs: { remaining: 0 } });
    expect(git('log', '--format=%s')).toBe('Start');
  });

  test('is undone as it stands', () => expectUndone(released('paused-run'), ['src/a.ts'], 'none'));
});

test('the finished batch repeats its result on resume, and undo points to its branches', async () => {
  const { ask, git, said } = released('finished-batch');
  const { run } = said.result;
  expect(await ask('resume')).toMatchObject(repeated(said.result));
  expect(await ask('undo', run)).toMatchObject({
    exit: 2,
    error: { code: 'bad-usage', hint: expect.stringContaining(`fixbook/${run}/`) },
  });
  expect([git('show', `fixbook/${run}/result:good.txt`), git('show', `fixbook/${run}/2-bad:bad.txt`)]).toEqual([
    'good',
    'bad',
  ]);
});

test('the paused batch resumes in the work tree that it left, and repeats no landed item', async () => {
  const { ask, git, path, said } = released('paused-batch');
  const branch = `fixbook/${said.result.run}/result`;
  const landed = { commit: git('rev-parse', branch), run: said.runs.find(({ batch }) => batch).run };
  const [waiting] = readdirSync(path('.git/worktrees/project/fixbook/runs'));

  expect((await ask('resume', '--finish')).message).toContain('is a batch');
  // One call has been spent, so the one that is added must do for the rest.
  expect(await ask('resume', '--budget', 'agent_calls=2')).toMatchObject({
    outcome: 'done',
    outputs: {
      items: [
        { label: 'a', status: 'landed', verified: true, ...landed },
        { label: 'b', status: 'landed', verified: true, run: waiting },
      ],
      branches: [{ branch, landed: 2 }],
    },
  });
  expect(git('rev-parse', `${branch}^`)).toBe(landed.commit);
  expect(['a', 'b'].map((name) => `${git('show', `${branch}:${name}/index.ts`)}\n`)).toEqual([right('a'), right('b')]);
  expect(git('worktree', 'list').split('\n')).toHaveLength(1);
  expect([git('log', '--format=%s'), git('status', '--porcelain')]).toEqual(['Start', '']);
});
