import { expect, test } from 'vitest';
import { runPlaybook } from '../../../runtime/index.js';
import { RunStore } from '../../../runtime/runs/run-store.js';
import { undoRun } from '../../../runtime/runs/undo-run.js';
import { cel, edit, mending } from '../../runtime/small-playbooks.js';
import { onGitHub } from './scripted-trackers.js';

const redirect = (github, { method, query }, path) => ({
  status: method === 'GET' ? 301 : 307,
  headers: { location: `${github.url}${path}?${new URLSearchParams(query)}` },
});

/** Takes an issue out of acme/shop's lists, and has `answer` meet the requests for it. */
function depart(github, number, answer) {
  Object.assign(github.issues[number - 1], { state: 'departed', changed: 0 });
  const earlier = github.intercept;
  github.intercept = (request, usual) => {
    const [, rest] = new RegExp(`^/repos/acme/shop/issues/${number}(/.*|)$`).exec(request.path) ?? [];
    return rest === undefined ? earlier(request, usual) : answer(request, rest);
  };
}

const DELETED = () => ({ status: 410, json: { message: 'This issue was deleted' } });

/** The second issue of acme/shop is now the first of acme/other. */
async function transferred() {
  const tracked = await onGitHub();
  const { github } = tracked;
  const [unrelated] = [github.add({ title: 'Unrelated' }), github.add({ title: 'Ours' })];
  const ours = github.addRepository('acme/other').add({ repository_url: `${github.url}/repos/acme/other` });
  depart(github, 2, (request, rest) => redirect(github, request, `/repos/acme/other/issues/1${rest}`));
  return { ...tracked, unrelated, ours };
}

test('a transferred issue is claimed, commented on and closed where it is now', async () => {
  const { call, notices, unrelated, ours } = await transferred();
  const before = structuredClone(unrelated);
  await call('claim', { id: '2' });
  await call('comment', { id: '2', body: 'Working' }, { stepKey: 'one' });
  await call('close', { id: '2', reason: 'Fixed' }, { stepKey: 'two' });
  expect(ours).toMatchObject({ state: 'closed', assignees: ['runner'], comments: [{}, {}] });
  expect(unrelated).toEqual(before);
  expect(notices).toEqual(['The issue 2 of acme/shop was transferred, and is now acme/other#1.']);
});

test('a token that may not write in the new repository holds up no other issue', async () => {
  const { call, github, notices, ours } = await transferred();
  const earlier = github.intercept;
  github.intercept = (request, usual) =>
    request.method !== 'GET' && request.path.includes('/other/') ? { status: 403 } : earlier(request, usual);
  await call('close', { id: '2' });
  expect(await call('create', { title: 'Next' })).toMatchObject({ tracker: 'github', id: '3' });
  expect([ours.state, notices[1]]).toEqual(['open', expect.stringContaining('refused a change: acme/other#1')]);
});

test.each([0, 150])(
  'a deleted issue among %i others is closed, keeps its comment here, and is filed anew',
  async (others) => {
    const { call, github, notices, project } = await onGitHub();
    await call('create', { title: 'Ours', key: 'k' }, { stepKey: 'one' });
    for (let n = 0; n < others; n += 1) github.add({ title: 'Other', changed: 0 });
    expect((await call('find', { key: 'k' })).issues).toHaveLength(1);
    depart(github, 1, DELETED);
    const id = String(others + 2);
    expect(await call('create', { title: 'Again', key: 'k' }, { stepKey: 'two' })).toMatchObject({ id, created: true });
    expect((await call('find', { key: 'k' })).issues).toMatchObject([{ id }]);

    await call('close', { id: '1', reason: 'Fixed' });
    await expect(call('claim', { id: '1' })).rejects.toMatchObject({ code: 'issue-closed' });
    await call('comment', { id: '1', body: 'A late word' });
    expect(Object.values(project.contents()).join()).toContain('A late word');
    expect(notices).toEqual(['The issue 1 of acme/shop was deleted.', expect.stringContaining('refused a change')]);
  },
);

test('a renamed repository takes every action under its old name', async () => {
  const { call, github, notices } = await onGitHub();
  const renamed = github.addRepository('acme/store');
  github.intercept = (request, usual) =>
    request.path.includes('/shop') ? redirect(github, request, request.path.replace('/shop', '/store')) : usual();
  await call('create', { title: 'Ours', key: 'k', labels: ['new'] }, { stepKey: 'one' });
  renamed.issues[0].repository_url = `${github.url}/repos/acme/store`;
  await call('create', { title: 'Again', key: 'k' }, { stepKey: 'two' });
  await call('claim', { id: '1' });
  expect((await call('find', { key: 'k' })).issues).toMatchObject([{ id: '1' }]);
  await call('close', { id: '1', reason: 'Fixed' });
  expect(renamed.issues).toMatchObject([{ title: 'Again', state: 'closed', assignees: ['runner'], comments: [{}] }]);
  expect([github.issues, notices]).toEqual([[], []]);
});

test('undo closes nothing in the repository that the config has come to name', async () => {
  const { github } = await onGitHub();
  const unrelated = github.addRepository('acme/other').add({ title: 'Unrelated' });
  const tracker = { use: 'github', repository: 'acme/shop', base_url: github.url };
  const track = { do: 'tracker.create', with: { title: 'Tracking' } };
  const claim = { do: 'tracker.claim', with: { id: cel('steps.track.id') } };
  const project = mending(null, { states: { track, claim, edit }, config: { agent: { use: 'manual' }, tracker } });
  const { run } = await runPlaybook('mend', { cwd: project.root });
  project.write({ '.fixbook/config.yaml': JSON.stringify({ tracker: { ...tracker, repository: 'acme/other' } }) });
  const { message } = await undoRun(new RunStore(project.root).find(run), { notify() {} }, async () => false);
  expect([unrelated.state, message]).toEqual(['open', expect.stringContaining('Its issue stays open')]);
});
