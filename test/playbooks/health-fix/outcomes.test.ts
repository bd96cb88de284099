import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import {
  brokenProject,
  cheaplyChecked,
  commitCount,
  healthFix,
  lastCommit,
  mend,
  ownFiles,
  right,
  wrong,
} from './broken-project.ts';

const leavesOf = (trace) => (trace.fact ? [trace] : (trace.all ?? trace.any ?? [trace.not]).flatMap(leavesOf));

test('a clean project passes, with no agent call, no commit and no stray file', async () => {
  const project = brokenProject([{}], { files: mend('a', 'b').write });
  const { exit, json } = await healthFix(project);
  expect([exit, json.outcome]).toEqual([0, 'pass']);
  expect(json.outputs).toMatchObject({ initial: 0, remaining: 0, rounds: 0, blockers: [], commit: null });
  expect([project.agent.calls(), project.git('status', '--porcelain')]).toEqual([[], '']);
});

test('with no agent it commits what the built-in fixer can do, files the rest and says how to add one', async () => {
  const files = { 'src/b.ts': right('b'), 'src/c.ts': 'export const c: number = b;\n' };
  const project = brokenProject(null, { files, typescript: 'typescript' });
  const { exit, json } = await fixbook(project, ['run', 'health-fix', '--json']);
  expect([exit, json.outcome, lastCommit(project)]).toEqual([1, 'partial', ['src/c.ts']]);
  expect(json.outputs).toMatchObject({ initial: 2, remaining: 1, rounds: 0, blockers: { length: 1 } });
  expect(project.read(`.fixbook/issues/${json.outputs.blockers[0]}.md`)).toContain('src/a.ts');
  expect(json.message).toContain('.fixbook/config.yaml');
});

test('a run that ends with errors left returns to its best tree, and its stall is explained leaf by leaf', async () => {
  const project = cheaplyChecked([mend('a'), { write: { 'src/b.ts': `${wrong('b')}export const idle = 1;\n` } }]);
  const { exit, json } = await healthFix(project);
  expect([exit, json.outcome, json.outputs.remaining]).toEqual([1, 'partial', 1]);
  expect([project.read('src/b.ts'), lastCommit(project)]).toEqual([wrong('b'), ['src/a.ts']]);

  const { steps } = (await fixbook(project, ['explain', '--json'])).json;
  const stall = steps.flatMap(({ tried }) => tried).find(({ rule, holds }) => rule === 'stalled' && holds);
  expect(leavesOf(stall.when)).toContainEqual(
    expect.objectContaining({
      fact: 'vars.flat',
      operator: 'greaterThanInclusive',
      value: { fact: 'policy.flat_rounds' },
      fact_value: 2,
      result: true,
    }),
  );
});

test('a run that fixed nothing leaves the files as it found them', async () => {
  const project = cheaplyChecked([{ write: { 'notes.md': 'Busy\n', 'src/idle.ts': right('idle') } }]);
  project.write({ 'notes.md': 'Mine\n' });
  const before = ownFiles(project);
  const { exit, json } = await healthFix(project);
  expect([exit, json.outcome, commitCount(project)]).toEqual([1, 'fail', 1]);
  expect(json.outputs).toMatchObject({ initial: 2, remaining: 2, commit: null, blockers: { length: 2 } });
  expect(ownFiles(project)).toEqual(before);
});

test('when only errors of the environment remain, the outcome says so and the agent is not sent after them', async () => {
  const project = brokenProject([mend('a')], { files: { 'src/b.ts': "export { b } from 'not-installed';\n" } });
  const { exit, json } = await healthFix(project);
  expect([exit, json.outcome, lastCommit(project)]).toEqual([1, 'environment', ['src/a.ts']]);
  expect(json.message).toContain('not-installed');
  expect(project.agent.edits().map(({ prompt }) => prompt.includes('not-installed'))).toEqual([false]);
});

test('the manual agent pauses with the errors, and what the person does is measured and committed', async () => {
  const project = cheaplyChecked(null);
  const { exit, json } = await healthFix(project, ['--agent', 'manual']);
  expect([exit, json.outputs.prompt]).toEqual([3, expect.stringContaining('src/a.ts:1')]);
  project.write(mend('a', 'b').write);
  expect((await fixbook(project, ['resume', 'last', '--json'])).json.outcome).toBe('pass');
  expect(lastCommit(project)).toEqual(['src/a.ts', 'src/b.ts']);
});
