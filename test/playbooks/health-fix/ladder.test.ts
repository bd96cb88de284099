import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { folder } from '../../support/project.ts';
import {
  brokenProject,
  cheaplyChecked,
  commitCount,
  healthFix,
  mend,
  ownFiles,
  right,
  wrong,
} from './broken-project.ts';

const openIssues = (project) => (project.exists('.fixbook/issues') ? readdirSync(project.path('.fixbook/issues')) : []);
const manyErrors = (count, fixed = 0) =>
  Array.from({ length: count }, (_, n) => (n < fixed ? right : wrong)(`v${n}`)).join('');

test('an idle agent visits all seven levels in order, and a later run starts from its blockers and closes them', async () => {
  const idle = Array.from({ length: 11 }, (_, n) => ({ reply: { summary: `Idea ${n + 1}.` } }));
  const project = brokenProject([...idle, mend('a', 'b')]);
  const before = ownFiles(project);
  const { json } = await healthFix(project);
  expect(json).toMatchObject({ outcome: 'fail', exit: 1, outputs: { rounds: 10, remaining: 2, commit: null } });
  expect(ownFiles(project)).toEqual(before);

  const { steps } = (await fixbook(project, ['explain', 'last', '--state', 'plan_round', '--json'])).json;
  expect(steps.map(({ rule }) => rule)).toEqual([
    ...[
      'not_stalled',
      'not_stalled',
      'different_approach',
      'stronger_model',
      'different_approach',
      'different_approach',
    ],
    ...['web_research', 'decompose', 'deep_research', 'rearchitect', 'blockers'],
  ]);
  const edits = project.agent.edits();
  expect(edits.map(({ tier }) => tier)).toEqual([...Array(3).fill('standard'), ...Array(8).fill('strong')]);
  expect(
    edits.slice(7, 9).map(({ prompt }) => [...prompt.matchAll(/^(src\/\w\.ts):1:/gm)].map(([, file]) => file)),
  ).toEqual([['src/a.ts'], ['src/b.ts']]);
  const copy = /throwaway copy of the project, (\S+),/.exec(edits[10].prompt)[1];
  expect(() => readdirSync(copy)).toThrow('ENOENT');

  expect(openIssues(project)).toEqual(json.outputs.blockers.map((id) => `${id}.md`).sort());
  expect(project.read(`.fixbook/issues/${json.outputs.blockers[0]}.md`)).toMatch(
    /priority: 0.*## Approaches Tried\n\n1\. Idea 1\./s,
  );
  expect(readdirSync(join(process.env.XDG_DATA_HOME, 'fixbook/learned-fixes'))).toEqual([
    expect.stringMatching(/^unsolved-ts2322/),
  ]);

  // With no learned skills, so that what it knows comes from the blockers.
  const second = await healthFix(project, [], { env: { XDG_DATA_HOME: folder().root } });
  expect(project.agent.edits()[11].prompt).toMatch(/Already tried.*Idea 1\./s);
  expect(second.json.outcome).toBe('pass');
  expect(project.git('status', '--porcelain')).toBe('');
});

test('a second run updates the open blockers, and files none again', async () => {
  const project = cheaplyChecked(null);
  const first = await healthFix(project);
  project.write({ 'src/a.ts': `// A line that moves the error.\n${wrong('a')}` });
  const second = await healthFix(project);
  expect(second.json.outputs.blockers).toEqual(first.json.outputs.blockers);
  expect(openIssues(project)).toHaveLength(2);
});

/** These errors are all alike, so the agent would get only a sample. */
const NO_RECIPES = ['--set', 'recipes=[]'];

test('an agent that fixes one of 30 errors a round ends in pass', async () => {
  const rounds = Array.from({ length: 30 }, (_, n) => ({ write: { 'src/a.ts': manyErrors(30, n + 1) } }));
  const project = brokenProject(rounds, { files: { 'src/a.ts': manyErrors(30), 'src/b.ts': right('b') } });
  const { json } = await healthFix(project, NO_RECIPES);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { initial: 30, rounds: 30 } });
  expect(project.agent.edits().every(({ tier }) => tier === 'standard')).toBe(true);
  expect(commitCount(project)).toBe(2);
});

test('a prototype is built in a copy, and reaches the project only as an inspected patch', async () => {
  const inCopy = { ...mend('a', 'b'), shell: 'git branch made-in-the-copy && git branch -D made-in-the-copy' };
  const project = cheaplyChecked([...Array(10).fill({}), inCopy]);
  project.write({ 'notes.md': 'Uncommitted notes\n' });
  const { json } = await healthFix(project);
  expect(json).toMatchObject({ outcome: 'pass', outputs: { rounds: 10 } });
  expect(project.read('src/a.ts')).toBe(right('a'));
  expect(project.git('status', '--porcelain')).toBe(' M notes.md');
});

test('a prompt stays bounded with 2,000 errors, and points to a file of them all', async () => {
  const project = brokenProject([mend('a', 'b')], { files: { 'src/a.ts': manyErrors(2000) } });
  await healthFix(project, NO_RECIPES);
  const [{ prompt }] = project.agent.edits();
  expect(prompt.length).toBeLessThan(6000);
  expect(prompt).toContain('These are 40 of 2001.');
  expect(
    readFileSync(/All are listed in (.+)/.exec(prompt)[1], 'utf8')
      .trimEnd()
      .split('\n'),
  ).toHaveLength(2001);
});

test('an agent that is rate-limited pauses the run, and no round is lost to it', async () => {
  const project = cheaplyChecked([{ exit: 75 }, mend('a', 'b')]);
  expect((await healthFix(project)).json).toMatchObject({
    outcome: 'paused',
    outputs: { reason: 'agent-unavailable' },
  });
  expect((await fixbook(project, ['resume', 'last', '--json'])).json).toMatchObject({
    outcome: 'pass',
    outputs: { rounds: 1 },
  });
});
