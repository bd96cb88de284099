import { expect, test } from 'vitest';
import { fixbook } from '../../support/cli.ts';
import { EXAMPLE, edit, RECORD, RIGHT, recordOf, resolve, reviewedProject, WRONG } from './reviewed-project.ts';

test('after failing tests the edits stay, and a fix adjusted by hand finishes the job', async () => {
  const project = reviewedProject([edit(WRONG)], {}, { checks: { test: 'date > report.txt && node --test' } });
  project.write({ 'notes.md': 'Uncommitted work\n' });
  const { outcome, message } = await resolve(project);
  expect(message).toMatch(
    /^Resolution aborted: tests failed after applying fix for 'F-001'\.\n\nFailing tests:\ntest\/cart.test.js: a discount is/,
  );
  expect([outcome, project.read('src/cart.js'), project.exists(RECORD)]).toEqual([
    'aborted',
    WRONG['src/cart.js'],
    false,
  ]);

  project.write({ 'test/cart.test.js': EXAMPLE['test/cart.test.js'].replace('900', '990') });
  expect((await resolve(project)).message).toContain('It changes or removes existing tests, in test/cart.test.js.');

  project.write({ ...RIGHT, 'test/cart.test.js': EXAMPLE['test/cart.test.js'], 'CHANGES.md': 'Rounds.\n' });
  expect(await resolve(project)).toMatchObject({ outcome: 'resolved' });
  expect(project.agent.edits()).toHaveLength(1);
  expect(recordOf(project)).toMatchObject({
    files_changed: ['CHANGES.md', 'src/cart.js'],
    fix_summary: 'Rounds. (Adjusted by hand afterwards: CHANGES.md, src/cart.js.)',
  });
});

test('a kept fix that still fails goes back to the agent, and the record covers both attempts', async () => {
  const project = reviewedProject([edit({ ...WRONG, 'CHANGES.md': 'Rounds.\n' }), edit(RIGHT)]);
  await resolve(project);
  expect(await resolve(project)).toMatchObject({ outcome: 'resolved' });
  expect(project.agent.edits()[1].prompt).toContain('990 !== 900');
  expect(recordOf(project).files_changed).toEqual(['CHANGES.md', 'src/cart.js']);
});

test('zero tests are no pass, and once that fix is undone, passing tests alone resolve nothing', async () => {
  const skipped = `import { test } from 'node:test';\ntest.skip('later', () => {});\n`;
  const project = reviewedProject([edit(RIGHT), edit({})], { 'test/cart.test.js': skipped });
  expect(await resolve(project)).toMatchObject({
    outcome: 'aborted',
    message: expect.stringContaining('ran no tests'),
  });

  await fixbook(project, ['undo', 'last']);
  project.write({ 'test/cart.test.js': EXAMPLE['test/cart.test.js'] });
  expect(await resolve(project)).toMatchObject({
    outcome: 'aborted',
    message: expect.stringContaining('changed nothing'),
  });
  expect(project.exists(RECORD)).toBe(false);
});
