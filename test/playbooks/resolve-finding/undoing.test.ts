import { expect, test } from 'vitest';
import { EXAMPLE, edit, FORBIDDEN, RIGHT, resolve, reviewedProject, WRONG } from './reviewed-project.ts';

const weakened = { 'test/cart.test.js': EXAMPLE['test/cart.test.js'].replace('900', 'discounted(1000, 10)') };

test.each([
  ['changes nothing', {}, 'It changed nothing.'],
  ['adds a forbidden line', FORBIDDEN, 'The anti-pattern no-money-as-text forbids it.'],
  ['weakens a test', { ...RIGHT, ...weakened }, 'It changed what a test checks'],
  ['touches the findings, which git ignores', { ...RIGHT, 'docs/findings.json': '[]' }, 'docs/findings.json'],
])("an attempt that %s is undone, and the user's work stays", async (_, write, reason) => {
  const project = reviewedProject([edit(write)], { '.gitignore': 'docs/findings.json\n' });
  project.write({ 'src/shipping.js': `${EXAMPLE['src/shipping.js']}// Uncommitted work\n` });
  const before = project.contents();
  expect(await resolve(project)).toMatchObject({
    outcome: 'aborted',
    exit: 1,
    message: expect.stringContaining(reason),
  });
  expect(project.contents()).toEqual(before);
});

test.each([
  ['pass', RIGHT, 'paused', 'With it, the tests pass.'],
  ['fail', WRONG, 'aborted', 'That needs review, and the tests do not pass with it'],
])('a person is asked about a doubtful fix only if its tests pass: here they %s', async (_, fix, outcome, message) => {
  const doubtful = { 'test/cart.test.js': EXAMPLE['test/cart.test.js'].replace('900', '9 * 100') };
  const project = reviewedProject([edit({ ...fix, ...doubtful })]);
  const result = await resolve(project, 'F-001', '--set', 'inspected-edit.on_review=ask');
  expect(result).toMatchObject({ outcome, message: expect.stringContaining(message) });
  expect(project.git('status', '--short') === '').toBe(outcome === 'aborted');
});
