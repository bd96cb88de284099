import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { resolutionSchema } from '../../../plugins/findings/resolution-schema.ts';
import { fixbook } from '../../support/cli.ts';
import { EXAMPLE, edit, RECORD, REPLY, RIGHT, recordOf, resolve, reviewedProject } from './reviewed-project.ts';

const NEW_TEST = `import { test } from 'node:test';\ntest('rounds', () => {});\n`;
const FAILING_TEST = `import { test } from 'node:test';\ntest('ships', () => { throw new Error('no'); });\n`;

test("the example's finding is fixed, tested with its slice under npm, recorded, and not resolved twice", async () => {
  const write = { ...RIGHT, 'test/rounding.test.js': NEW_TEST };
  const project = reviewedProject([edit(write)], { 'test/shipping.test.js': FAILING_TEST }, {});
  project.write({ 'notes.md': 'Uncommitted work\n' });

  const { exit, message } = await resolve(project);
  const testsRun = 'the tests of slice cart, 3 tests (npm test -- test/cart.test.js test/rounding.test.js)';
  expect(message).toBe(`Resolved: F-001 (P1)
  Title:          A discount can leave a fraction of a cent
  Files changed:  src/cart.js, test/rounding.test.js
  Tests run:      ${testsRun}
  Resolution record: ${RECORD}

  Note: fix deviated from suggested_fix — see deviation_reason in the resolution record.`);
  expect(exit).toBe(0);
  expect(recordOf(project)).toEqual({
    finding_id: 'F-001',
    status: 'resolved',
    resolved_at: expect.any(String),
    files_changed: ['src/cart.js', 'test/rounding.test.js'],
    fix_summary: 'Rounds.',
    deviated_from_suggested_fix: true,
    deviation_reason: 'toFixed gives text.',
    anti_patterns_consulted: ['no-money-as-text'],
    tests_run: testsRun,
    tests_passed: true,
  });
  const isRecord = new Ajv().compile(resolutionSchema);
  expect([recordOf(project), { ...recordOf(project), deviation_reason: null }].map((one) => isRecord(one))).toEqual([
    true,
    false,
  ]);

  const [{ prompt }] = project.agent.edits();
  const parts = [
    'Never round an amount with',
    'does not round',
    '849.15',
    'Call toFixed(0)',
    'function discounted',
    'Taxes and',
    'F-002',
  ];
  const places = parts.map((part) => prompt.indexOf(part));
  expect(places).toEqual(places.filter((place) => place >= 0).toSorted((one, other) => one - other));
  expect(prompt).not.toMatch(/does it for us|function subtotal/);

  const before = project.contents();
  expect(await resolve(project)).toMatchObject({ outcome: 'resolved', outputs: { already_resolved: true } });
  expect([project.contents(), project.agent.edits().length]).toEqual([before, 1]);
});

test('with no agent, a person is handed the prompt, and asked again for a missing reason', async () => {
  const project = reviewedProject(null);
  expect(await resolve(project)).toMatchObject({ outcome: 'paused', exit: 3 });
  project.write(RIGHT);
  const resume = async (reply) =>
    (await fixbook(project, ['resume', 'last', '--json', '--reply', JSON.stringify(reply)])).json;
  expect(await resume({ ...REPLY, deviation_reason: undefined })).toMatchObject({ outcome: 'paused' });
  expect(await resume(REPLY)).toMatchObject({ outcome: 'resolved', outputs: { files_changed: ['src/cart.js'] } });
});

test('a dry run names the tests and the record, and leaves nothing for the next run to take up', async () => {
  const project = reviewedProject([edit(RIGHT)]);
  const before = project.contents();
  const { exit, stdout, stderr } = await fixbook(project, ['run', 'resolve-finding', 'F-001', '--dry-run']);
  expect(stderr).toContain(`Would run the tests in test/cart.test.js.\nWould write ${RECORD}.`);
  expect(stdout).not.toContain('Resolved:');
  expect([exit, project.contents(), project.agent.calls()]).toEqual([0, before, []]);
  expect(project.exists('.git/fixbook/values')).toBe(false);
});

test('a finding with no suggestion, no lines and no plan needs no reply, and gets the full suite', async () => {
  const finding = { id: 'F-001', in_scope: true, title: '${{ 1 + 1 }}', location: { path: './src/cart.js' } };
  const files = { 'docs/findings.json': JSON.stringify([finding]), 'docs/plan.slices.yml': '' };
  const project = reviewedProject([{ write: RIGHT }], files);
  expect((await resolve(project)).message).toContain('Title:          ${{ 1 + 1 }}');
  expect(project.agent.edits()[0].prompt).toContain(EXAMPLE['src/cart.js']);
  expect(recordOf(project)).toMatchObject({
    deviated_from_suggested_fix: false,
    tests_run: 'the full test suite, 3 tests (node --test)',
  });
});
