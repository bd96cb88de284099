import { expect, test } from 'vitest';
import { MEND, mending } from '../runtime/small-playbooks.ts';
import { fixbook } from '../support/cli.ts';

test("diff is a patch of the run's changes alone, which git can apply", async () => {
  const project = mending([
    { write: { ...MEND.write, 'é new.txt': 'one\r\ntwo', 'data.bin': '\0\u0001' }, remove: ['b.txt'] },
  ]);
  project.write({ 'earlier.txt': 'mine\n' });
  const before = project.contents();
  await fixbook(project, ['run', 'mend']);
  project.write({ 'later.txt': 'mine\n' });

  const { files } = (await fixbook(project, ['diff', '--json'])).json;
  expect(files.map(({ path, status }) => `${status} ${path}`)).toEqual([
    'modified a.txt',
    'deleted b.txt',
    'added data.bin',
    'added é new.txt',
  ]);
  expect((await fixbook(project, ['diff', '--stat'])).stdout).toMatch(/^a\.txt +modified +\+1 +-1\n/);
  project.write({ '.git/run.patch': (await fixbook(project, ['diff', 'last'])).stdout });
  project.git('apply', '--reverse', '.git/run.patch');
  expect(project.contents()).toEqual({ ...before, 'later.txt': expect.any(String) });
});

test('a run that changed nothing gives an empty patch', async () => {
  const project = mending(null, { states: {} });
  await fixbook(project, ['run', 'mend']);
  const { exit, stdout, stderr } = await fixbook(project, ['diff']);
  expect([exit, stdout, stderr]).toEqual([0, '', expect.stringContaining('changed no file')]);
});
