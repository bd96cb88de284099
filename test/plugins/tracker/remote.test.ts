import { describe, expect, test } from 'vitest';
import { onBeads, onGitHub } from './scripted-trackers.js';

describe.each([
  ['github', onGitHub],
  ['beads', onBeads],
])('%s', (name, open) => {
  test('an issue is filed, updated by its key, commented on, found and closed', async () => {
    const { call, stored, project, notices } = await open();
    const key = 'blocker --> @a & b';
    const { id, ...filed } = await call('create', { title: '--help', body: 'One', labels: ['a', 'old'], key });
    expect(filed).toMatchObject({ created: true, tracker: name });
    await call('claim', { id });
    await call('comment', { id, body: '-Tried @ts-ignore' });
    const again = await call('create', { title: 'Again', body: 'Two', labels: ['a', 'b'], key });
    expect(again).toEqual({ ...filed, id, created: false });
    expect((await call('find', { key, labels: ['b'] })).issues).toEqual([
      { id, key, title: 'Again', body: 'Two', labels: ['a', 'b'], comments: ['-Tried @ts-ignore'] },
    ]);
    expect((await call('find', { labels: ['old'] })).issues).toEqual([]);

    await call('close', { id });
    await expect(call('claim', { id })).rejects.toMatchObject({ code: 'issue-closed' });
    await call('create', { title: 'Back', key });
    expect(stored()).toEqual([
      { open: false, comments: 1 },
      { open: true, comments: 0 },
    ]);
    expect([await call('describe'), notices, project.exists('.fixbook')]).toEqual([{ name }, [], false]);
  });

  test('a step that runs again files and comments once, even if the issue was closed meanwhile', async () => {
    const { call, stored } = await open();
    const filed = await call('create', { title: 'Once' }, { stepKey: 'file' });
    await call('comment', { id: filed.id, body: 'Once' }, { stepKey: 'say' });
    await call('close', { id: filed.id });
    expect(await call('create', { title: 'Once' }, { stepKey: 'file', resumedAfter: 'crash' })).toEqual(filed);
    await call('comment', { id: filed.id, body: 'Once' }, { stepKey: 'say', resumedAfter: 'crash' });
    expect(stored()).toEqual([{ open: false, comments: 1 }]);
  });

  test('an id that does not exist is an error, not an outage', async () => {
    const { call, missingId, notices } = await open();
    await expect(call('comment', { id: missingId, body: 'x' })).rejects.toMatchObject({ code: 'unknown-issue' });
    await expect(call('close', { id: '../x' })).rejects.toMatchObject({ code: 'bad-issue-id' });
    expect(notices).toEqual([]);
  });

  test('while it is down, twenty issues are kept locally, it is asked once and the user is told once', async () => {
    const { call, setDown, asked, notices } = await open();
    setDown(true);
    const filed = await Promise.all(Array.from({ length: 20 }, (_, n) => call('create', { title: `No. ${n}` })));
    expect(new Set(filed.map(({ tracker }) => tracker))).toEqual(new Set(['local']));
    await call('claim', { id: filed[0].id });
    await call('comment', { id: filed[0].id, body: 'Kept' });
    await call('close', { id: filed[1].id });
    const { issues } = await call('find');
    expect([issues.length, issues[0].comments, asked()]).toEqual([19, ['Kept'], 1]);
    expect(notices).toEqual([expect.stringMatching(`^The ${name} tracker cannot be used: .*\\.fixbook/issues`)]);
  });

  test('once it is back, a keyed create leaves one open copy, with the kept comments, under either id', async () => {
    const { call, setDown, nextRun, stored, project } = await open();
    const first = await call('create', { title: 'Before', key: 'k' });
    setDown(true);
    const kept = await call('create', { title: 'During', key: 'k' });
    await call('comment', { id: kept.id, body: 'Kept' });
    setDown(false);
    nextRun();
    expect(await call('create', { title: 'After', key: 'k' })).toEqual({ ...first, created: false });
    await call('comment', { id: kept.id, body: 'By the old id' });
    expect((await call('find')).issues).toMatchObject([
      { id: first.id, title: 'After', comments: ['Kept', 'By the old id'] },
    ]);
    expect([stored().length, project.exists('.fixbook')]).toEqual([1, false]);
  });

  test('a comment and a closing that could not be sent are kept, shown by find, and sent with the next write', async () => {
    const { call, setDown, nextRun, stored, project } = await open();
    const [one, two] = [await call('create', { title: 'One' }), await call('create', { title: 'Two' })];
    setDown(true);
    await call('claim', { id: one.id });
    await call('comment', { id: one.id, body: 'Later' });
    await call('close', { id: two.id });
    expect(Object.values(project.contents()).join()).toContain('Later');
    setDown(false);
    nextRun();
    expect((await call('find')).issues).toMatchObject([{ id: one.id, comments: ['Later'] }]);
    expect(stored()[1].open).toBe(true);

    await call('claim', { id: one.id });
    expect(stored()).toEqual([
      { open: true, comments: 1 },
      { open: false, comments: 0 },
    ]);
    expect(project.exists('.fixbook')).toBe(false);
  });
});
