import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { trackerPlugin } from '../../../plugins/tracker/index.js';
import { act } from '../../support/act.js';
import { repository } from '../../support/project.js';

function tracked(files) {
  const project = repository(files);
  const call = (name, input = {}, more = {}) => act(trackerPlugin, name, input, { root: project.root, ...more });
  return { project, call };
}

test('an issue is filed, claimed, commented on and closed, and leaves nothing in the work tree', async () => {
  const { project, call } = tracked();
  const { id, created, location } = await call('create', {
    title: 'Fix the café:\n3 errors',
    body: 'Text',
    labels: ['a'],
  });
  expect(id).toMatch(/^fix-the-cafe-3-errors-[0-9a-f]{4}$/);
  expect([created, location]).toEqual([true, `.fixbook/issues/${id}.md`]);
  await call('claim', { id });
  await call('comment', { id, body: 'Tried' });
  expect(project.read(location)).toMatch(
    /^---\nversion: 1\n.*status: in_progress\ntype: task\npriority: 2\n.*---\n\nText\n$/s,
  );
  expect((await call('find')).issues).toEqual([
    { id, key: null, title: 'Fix the café: 3 errors', body: 'Text', labels: ['a'], comments: ['Tried'] },
  ]);

  await call('close', { id, reason: 'Fixed' });
  await call('close', { id, reason: 'Again' });
  await call('comment', { id, body: 'Afterwards' });
  expect(project.exists('.fixbook')).toBe(false);
  expect(project.read(`.git/fixbook/issues/${id}.md`)).toMatch(/status: closed.*Tried.*Afterwards.*reason: Fixed/s);
  expect((await call('find')).issues).toEqual([]);
  await expect(call('claim', { id })).rejects.toMatchObject({ code: 'issue-closed' });
});

test("closing the last issue keeps a .fixbook that holds the user's files", async () => {
  const { project, call } = tracked({ '.fixbook/config.yaml': '{}\n' });
  await call('close', { id: (await call('create', { title: 'A' })).id });
  expect([project.exists('.fixbook/issues'), project.read('.fixbook/config.yaml')]).toEqual([false, '{}\n']);
});

test('a key updates the open issue and keeps its comments, but does not revive a closed one', async () => {
  const { call } = tracked();
  const { id } = await call('create', { title: 'Old', body: 'old', labels: ['a'], key: 'k' });
  await call('create', { title: 'Other', labels: ['b'], key: 'other' });
  await call('comment', { id, body: 'Tried' });
  const update = { title: 'New', body: 'new', labels: ['b', 'c'], key: 'k' };
  expect(await call('create', update)).toMatchObject({ id, created: false });
  for (const query of [{ key: 'k' }, { labels: ['c', 'b'] }]) {
    expect((await call('find', query)).issues).toEqual([{ id, ...update, comments: ['Tried'] }]);
  }
  await call('close', { id });
  expect(await call('create', update)).toMatchObject({ created: true });
});

test('parallel steps with one key file one issue', async () => {
  const { call } = tracked();
  const results = await Promise.all([1, 2, 3].map(() => call('create', { title: 'A', key: 'k' })));
  expect(results.filter(({ created }) => created)).toHaveLength(1);
});

test.each([{}, { key: 'k' }])('a step that is made again after a crash has its effect once (%j)', async (keyed) => {
  const { project, call } = tracked();
  const twice = async (name, input) => {
    const first = await call(name, input, { stepKey: name });
    expect(await call(name, input, { stepKey: name, resumedAfter: 'crash' })).toEqual(first);
    return first;
  };
  const { id, location } = await twice('create', { title: 'A', ...keyed });
  await twice('comment', { id, body: 'Same' });
  await call('comment', { id, body: 'Same' });
  expect((await call('find')).issues).toMatchObject([{ id, comments: ['Same', 'Same'] }]);

  const notYetRemoved = project.read(location);
  await twice('close', { id });
  project.write({ [location]: notYetRemoved });
  await call('close', { id }, { stepKey: 'close', resumedAfter: 'crash' });
  expect(project.exists('.fixbook')).toBe(false);
});

test('two steps whose ids would be the same get an issue each', async () => {
  const { project, call } = tracked();
  const { id, location } = await call('create', { title: 'A' }, { stepKey: 'one' });
  project.write({ [location]: '---\ntitle: Not ours\n---\n' });
  expect((await call('create', { title: 'A' }, { stepKey: 'one' })).id).toMatch(new RegExp(`^${id}.$`));
  expect(project.read(location)).toBe('---\ntitle: Not ours\n---\n');
});

test('secrets are never stored', async () => {
  const secret = 'hunter2-hunter2';
  vi.stubEnv('DEPLOY_TOKEN', secret);
  onTestFinished(() => vi.unstubAllEnvs());
  const { project, call } = tracked();
  const { id } = await call('create', { title: secret, body: secret, labels: [secret], key: secret });
  await call('comment', { id, body: secret });
  expect((await call('find', { key: secret })).issues).toHaveLength(1);
  await call('close', { id, reason: secret });
  expect(id + project.read(`.git/fixbook/issues/${id}.md`)).not.toContain('hunter2');
});

test('any text comes back as it was given', async () => {
  const { call } = tracked();
  const pieces = fc.constantFrom('---', '\n', '...', ' ', '#', ': ', '"', '- ', 'null', '1.0', '*a', '\t', '日本', '|');
  const text = fc.array(pieces, { minLength: 1 }).map((parts) => parts.join(''));
  const property = fc.asyncProperty(text, text, text, async (key, body, comment) => {
    const { id } = await call('create', { title: '../..', key, body, labels: [key] });
    await call('comment', { id, body: comment });
    const expected = { id, title: '../..', key, body, labels: [key], comments: [comment] };
    expect((await call('find', { key })).issues).toEqual([expected]);
    await call('close', { id });
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});
