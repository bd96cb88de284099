import { expect, test } from 'vitest';
import { harnessPlugin } from '../../../plugins/harness/index.ts';
import { act } from '../../support/act.ts';
import { folder } from '../../support/project.ts';

function harness(files) {
  const project = folder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`.claude-harness/${name}`, text])),
  );
  return {
    ...project,
    act: (name, input) => act(harnessPlugin, name, input, { ...project, stepKey: 'run:7' }),
    text: (name) => project.read(`.claude-harness/${name}`),
  };
}

test('Markdown memory is read as people and models write it, beside the older forms', async () => {
  const project = harness({
    'memory/failures/index.md': '# Failures\n',
    'memory/failures/fail-001-a.md':
      '\uFEFF---\r\ntitle: fix: no YAML\r\nfeature: "fix-f-002"\r\ntimestamp: 2026-02-01T00:00:00Z\r\n---\r\n## root cause\r\nOne.\r\n\r\nTwo.\r\n## Files\r\n* `a/__init__.py`\r\n## Other\r\nNo.',
    'memory/failures/fail-002-b.md': '---\nfeature: f\ntimestamp: 2026-01-01T00:00:00Z\n---\n# Earlier',
    'memory/failures/fail-003-c.md': '---\nfeature: fix-f-2-001\n---\n# Of another feature',
    'memory/procedural/failures.json': '{"entries":[{"feature":"f","approach":"JSON"}]}',
    'agent-memory.json': '{"failedApproaches":[{"feature":"f","approach":"Oldest"},{"feature":"f","approach":"JSON"}]}',
    'memory/rules/rule-001.md': '---\nactive: true\n---\n# Cents\n\nNever floats.\n## Origin\nA review',
    'memory/rules/rule-002.md': '---\nactive: false\n---\n# Retired',
  });
  expect(await project.act('recall', { id: 'f' })).toMatchObject({
    failures: [
      { approach: 'Oldest' },
      { approach: 'JSON' },
      { approach: 'Earlier' },
      { approach: 'fix: no YAML', root_cause: 'One. Two.', files: ['a/__init__.py'] },
    ],
    rules: ['Cents: Never floats.'],
  });
});

test('an entry gets the next number and a line in the index, once, and its text stays text', async () => {
  const index = '# Failures\r\n\r\n* [old](/failures/fail-007-old.md) - old\r\n';
  const project = harness({ 'memory/failures/index.md': index, 'memory/failures/fail-007-old.md': '# Old' });
  const errors = ['tests: failed\n## Files\n```\n\n---', '# not a title', 'Promise<void> in __init__'];
  const entry = { feature: 'f', type: 'fix', attempt: 2, approach: 'Used a[0]', errors, rootCause: '## Why' };
  const written = await project.act('record', { memory: 'failures', entry });
  expect(await project.act('record', { memory: 'failures', entry })).toEqual(written);

  const name = 'fail-008-used-a-0.md';
  expect(written.paths).toEqual([name, 'index.md'].map((one) => `.claude-harness/memory/failures/${one}`));
  expect(project.read(written.path)).toMatch(/^---\ntype: Failure\nid: fail-008\ntitle: "Used a\[0\]"\nfeature: f\n/);
  expect(project.text('memory/failures/index.md')).toBe(
    `${index}* [fail-008: Used a\\[0\\]](/failures/${name}) - f\r\n`,
  );
  expect((await project.act('recall', { id: 'f' })).failures).toMatchObject([
    { attempt: 2, approach: 'Used a[0]', errors, root_cause: '## Why', files: [] },
  ]);
});

const LOOP = { version: 9, feature: 'fix-f-001', status: 'in_progress', attempt: 2, team: null };
const history = [{ attempt: 1, result: 'failure' }];

test("a session's loop is continued where it is, in its own words, and other sessions are left alone", async () => {
  const others = { 'sessions/b/loop-state.json': '{"feature":"g"}', 'sessions/c/loop-state.json': '{,' };
  const project = harness({ 'sessions/a/loop-state.json': JSON.stringify({ ...LOOP, history }), ...others });
  expect((await project.act('loop', { id: LOOP.feature })).history).toMatchObject([{ result: 'failed' }]);
  expect((await project.act('loop', { id: 'fix-f-002' })).feature).toBe('');

  const add_to_history = { attempt: 2, result: 'passed' };
  await project.act('save_loop', { fields: { feature: LOOP.feature }, add_to_history });
  expect(JSON.parse(project.text('sessions/a/loop-state.json'))).toMatchObject({
    ...LOOP,
    history: [...history, { attempt: 2, result: 'success' }],
  });
  for (const [name, text] of Object.entries(others)) expect(project.text(name)).toBe(text);
});

test('a loop that the harness has rescued is taken back into a session', async () => {
  const project = harness({
    'sessions/.recovery/loop-state.json': JSON.stringify({ ...LOOP, history }),
    'sessions/.recovery/interrupted.json': JSON.stringify({ feature: LOOP.feature }),
  });
  const { path } = await project.act('save_loop', { fields: { feature: LOOP.feature, attempt: 3 } });
  expect(JSON.parse(project.read(path))).toMatchObject({ ...LOOP, attempt: 3, history });
  const left = Object.keys(project.contents()).filter((name) => name.startsWith('.claude-harness/'));
  expect(left.sort()).toEqual([path, path.replace('loop-state', 'session')]);
});

test('a run still finds its loop after another has taken it over, and makes no harness', async () => {
  const project = folder();
  const save = (runId, fields) =>
    act(harnessPlugin, 'save_loop', { fields }, { ...project, runId, runDirectory: project.path(runId) });
  await save('one', { feature: 'fix-bug-001', status: 'in_progress' });
  await save('two', { feature: 'fix-bug-001' });
  await save('one', { status: 'completed' });
  expect(await act(harnessPlugin, 'loop', { id: 'fix-bug-001' }, project)).toMatchObject({
    status: 'completed',
    run: 'one',
  });
  expect(project.exists('.claude-harness')).toBe(false);
});

test("a config.json that the harness's setup cut short is passed over, and any other broken one is an error", async () => {
  const config = '{\n  "verification": {\n    "build": "npm';
  expect((await harness({ 'config.json': `${config}\n` }).act('find', { id: 'f' })).config_cut_short).toBe(true);
  await expect(harness({ 'config.json': `${config}",}}` }).act('find', { id: 'f' })).rejects.toThrow('config.json:3');
});
