import { expect, test } from 'vitest';
import { straight } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';
import { folder } from '../support/project.ts';

test.each([
  [['rnu'], 'There is no command "rnu".'],
  [['run'], 'Name a playbook to run.'],
  [['run', 'helth-fix'], 'There is no playbook "helth-fix".'],
  [['runs', 'extra'], 'runs has no use for "extra".'],
  [['diff', 'last', 'extra'], 'diff has no use for "extra".'],
  [['undo'], 'undo needs <run>.'],
  [['resume', '--aprove'], 'There is no flag --aprove.'],
  [['explain'], 'Nothing has been run in'],
  [['prune', '--older-than', 'soon'], '"soon" is not a duration.'],
  [['list', '-C', 'nowhere'], 'There is no folder'],
])('%j with --json is one JSON value with a cause and a remedy', async (args, cause) => {
  const { exit, json, stderr } = await fixbook(folder(), [...args, '--json']);
  expect([exit, stderr]).toEqual([2, '']);
  expect(json).toMatchObject({
    outcome: 'error',
    exit: 2,
    message: expect.stringContaining(cause),
    error: { hint: expect.any(String) },
  });
});

test('without --json a failure is two lines on stderr', async () => {
  const { stdout, stderr } = await fixbook(folder(), ['resume', '--aprove']);
  expect([stdout, stderr]).toEqual(['', 'error: There is no flag --aprove.\nhint: Did you mean --approve?\n']);
});

test.each([
  ['bad-playbook', straight('mend', { act: { do: 'file.wirte' } })],
  ['bad-config', { ...straight('mend', {}), '.fixbook/config.yaml': 'budgte: {}\n' }],
])('a %s is reported with its place', async (code, files) => {
  const { exit, json } = await fixbook(folder(files), ['run', 'mend', '--json']);
  expect([exit, json.error.code]).toEqual([2, code]);
  expect(json.error.problems[0]).toMatchObject({
    file: expect.stringContaining('.fixbook/'),
    line: expect.any(Number),
  });
});
