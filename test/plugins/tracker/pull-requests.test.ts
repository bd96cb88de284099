import { expect, onTestFinished, test, vi } from 'vitest';
import { runAction } from '../../../runtime/testing/index.js';
import { loopbackGitHub, TOKEN, WORKFLOW } from '../../support/github.js';
import { serve } from '../../support/loopback.js';
import { folder, repository } from '../../support/project.js';

const VISITOR = { login: 'visitor', type: 'User' };
const textOf = ({ body }) => body.split('\n\n<!-- fixbook')[0];

/** A project on the pushed branch fix/a#1, with no config. */
async function pushed(options = {}) {
  const github = await loopbackGitHub(options);
  const project = repository();
  github.host(project);
  const commit = () => project.git('commit', '--quiet', '--allow-empty', '--message', 'More');
  const push = () => project.git('push', '--quiet', '--set-upstream', 'origin', 'HEAD');
  project.git('switch', '--quiet', '--create', 'fix/a#1');
  commit();
  push();
  onTestFinished(() => vi.unstubAllEnvs());
  for (const [name, value] of Object.entries({ ...github.env, GITHUB_REPOSITORY: '' })) vi.stubEnv(name, value);
  const call = (name, input = {}, more = {}) =>
    runAction(`pull_request.${name}`, input, { root: project.root, ...more });
  const open = (input = {}, more = {}) => call('open', { title: 'Fix', body: 'Fixed.', ...input }, more);
  return { github, project, commit, push, call, open };
}

test('one is opened, found and updated, and what a person then writes in it stays', async () => {
  const { github, call, open } = await pushed({ user: WORKFLOW });
  github.addPull({ head: 'fix/a#1', from: 'acme/fork', user: VISITOR });
  expect(await call('find')).toEqual({ pull_request: null });
  const opened = await open({ title: `Drop\n@ts-ignore ${TOKEN}`, body: `@types/node \`@kept\` ${TOKEN}` });
  const pull = github.pulls[1];
  expect(opened).toEqual({ status: 'opened', number: 2, url: pull.html_url });
  expect([pull.title, textOf(pull), pull.base.ref]).toEqual([
    'Drop @\u2060ts-ignore ⟦redacted $GITHUB_TOKEN⟧',
    '@\u2060types/node `@kept` ⟦redacted $GITHUB_TOKEN⟧',
    'main',
  ]);
  expect((await call('find')).pull_request).toMatchObject({ number: 2, ours: true, author: WORKFLOW.login });
  expect([(await open()).status, (await open()).status, pull.title]).toEqual(['updated', 'unchanged', 'Fix']);

  Object.assign(pull, { title: 'A better title', body: pull.body.replaceAll('\n', '\r\n') });
  for (const body of ['Again.', 'Once more.']) await open({ title: body, body });
  expect([pull.title, textOf(pull)]).toEqual(['A better title', 'Once more.']);
  const edited = `Closes #9. ${pull.body}`;
  pull.body = edited;
  expect([(await open()).status, pull.body, github.pulls.length]).toEqual(['theirs', edited, 2]);
});

test("a pull request is someone else's without both our marker and our login", async () => {
  const { github, open } = await pushed();
  await open();
  const { body } = Object.assign(github.pulls[0], { state: 'closed' });
  for (const fields of [{ body, user: VISITOR }, { body: 'By hand.' }, { base: 'next', user: WORKFLOW }]) {
    const pull = github.addPull({ head: 'fix/a#1', title: 'Fix', ...fields });
    expect(await open({ body: 'New.' })).toMatchObject({ status: 'theirs', number: pull.number });
    pull.state = 'closed';
  }
  expect(github.requests.filter(({ method }) => method === 'PATCH')).toEqual([]);
  expect(await open()).toMatchObject({ status: 'opened', number: 5 });
});

test('nothing is opened until GitHub has the very commit, whatever git remembers of the remote', async () => {
  const { github, project, commit, push, open } = await pushed();
  project.git('switch', '--quiet', '--create', 'other');
  await expect(open()).rejects.toMatchObject({ code: 'not-pushed', message: 'acme/shop has no branch other.' });
  push();
  commit();
  project.git('update-ref', 'refs/remotes/origin/other', 'HEAD');
  await expect(open()).rejects.toMatchObject({
    code: 'not-pushed',
    message: expect.stringContaining('lacks the commit'),
  });
  project.git('push', '--quiet', 'origin', 'HEAD:refs/heads/elsewhere');
  await expect(open()).rejects.toMatchObject({ code: 'not-pushed' });
  expect(github.pulls).toEqual([]);
  commit();
  push();
  project.git('reset', '--quiet', 'HEAD~');
  expect((await open()).status).toBe('opened');
});

test('a key has one comment, on any page, and no copy or quote of it is touched', async () => {
  const { github, call } = await pushed({ user: { login: 'repairs[bot]', type: 'Bot' } });
  const pull = github.addPull({ head: 'fix/a#1', user: VISITOR });
  const keep = async (body, more = {}) => (await call('comment', { body, key: 'gate', ...more })).status;
  expect([await keep('Passes.', { create: false }), await keep('Fails.')]).toEqual(['absent', 'created']);
  const own = pull.comments.pop();
  for (const user of [VISITOR, WORKFLOW]) github.addComment(pull, { body: own.body, user });
  github.addComment(pull, { body: `${own.body.replace(/^/gm, '> ')}\n\nWhy?` });
  for (let n = 0; n < 200; n += 1) github.addComment(pull, { body: 'Chatter.' });
  const others = structuredClone(pull.comments);
  pull.comments.push(own);
  const statuses = [await keep('Passes.', { create: false }), await keep('Passes.'), await keep('More.', { key: 'b' })];
  expect(statuses).toEqual(['updated', 'unchanged', 'created']);
  expect([pull.comments.slice(0, -2), pull.comments.slice(-2).map(textOf)]).toEqual([others, ['Passes.', 'More.']]);
});

test.each([
  ['a 502 after the write', (usual) => usual() && { status: 502 }],
  ['a 502 before the write', () => ({ status: 502 })],
])('%s leaves one pull request and one comment', async (_name, reply) => {
  const { github, call, open } = await pushed();
  const seen = new Set();
  github.intercept = ({ method, path }, usual) =>
    method === 'POST' && !seen.has(path) && seen.add(path) ? reply(usual) : usual();
  const statuses = [(await open()).status, (await call('comment', { body: 'Once.', key: 'k' })).status];
  expect([statuses, github.pulls.map(({ comments }) => comments.length)]).toEqual([['opened', 'created'], [1]]);
});

test("a step that is repeated opens no second one after the first was closed, nor beside another job's", async () => {
  const { github, open } = await pushed();
  await open({}, { stepKey: 'same' });
  github.pulls[0].state = 'closed';
  expect(await open({}, { stepKey: 'same' })).toMatchObject({ status: 'opened', number: 1 });
  github.intercept = ({ method }, usual) => {
    if (method === 'POST') github.addPull({ head: 'fix/a#1', user: VISITOR });
    return usual();
  };
  expect([await open(), github.pulls.length]).toMatchObject([{ status: 'theirs', number: 2 }, 2]);
});

test('a long text is cut so that its end is neither code nor folded, and still pings nobody', async () => {
  const { github, open } = await pushed();
  const CUT = '\n\n_The rest is cut, since GitHub takes no more._';
  await open({
    title: 't'.repeat(300),
    body: `<details>\n\n~~~~\n${'// @ts-ignore 😀\n'.repeat(9000)}~~~~\n</details>`,
  });
  expect(textOf(github.pulls[0]).endsWith(`\n// @ts-ignore 😀\n~~~~\n\n</details>${CUT}`)).toBe(true);
  const body = `\`${'@a '.repeat(25_000)}\``;
  expect([(await open({ body })).status, (await open({ body })).status]).toEqual(['updated', 'unchanged']);
  expect([textOf(github.pulls[0]).endsWith(CUT), /@a/.test(github.pulls[0].body)]).toEqual([true, false]);
  expect((await open()).status).toBe('updated');
});

test('each refusal names its remedy, and no other host is asked', async () => {
  const { github, project, call, open } = await pushed();
  const refused = (answer, code, hint) =>
    expect(answer).rejects.toMatchObject({ code, hint: expect.stringContaining(hint) });
  await refused(open({ head: 'main' }), 'head-is-base', 'a branch of its own');
  await refused(open({ head: 'main', base: 'fix/a#1' }), 'no-commits', 'Commit something');
  await refused(open({ base: 'gone' }), 'bad-base', 'must be a branch');
  await refused(open({ repository: 'acme/hidden' }), 'no-repository', 'the token may see it');
  await refused(open({ repository: '../user' }), 'no-repository', 'owner/name');
  await refused(call('comment', { body: 'x', key: 'k' }), 'no-pull-request', 'Open one first');
  await refused(call('comment', { body: 'x', key: 'k', number: github.add({}).number }), 'no-pull-request', 'number');
  github.mayOpenPulls = false;
  await refused(open(), 'not-permitted', 'Allow GitHub Actions to create and approve pull requests');
  await expect(open()).rejects.toThrow(/or approve pull requests\.$/);
  github.readOnly = true;
  await refused(open(), 'read-only-token', 'pull-requests: write');
  await refused(open({}, { root: folder().root }), 'no-repository', 'GITHUB_REPOSITORY');
  project.git('switch', '--quiet', '--detach');
  await refused(open(), 'no-branch', '`head`');

  const other = await serve(() => ({}));
  await refused(open({}, { config: { tracker: { base_url: other.url } } }), 'other-host', 'unset GITHUB_API_URL');
  vi.stubEnv('GITHUB_API_URL', '');
  const config = { tracker: { base_url: github.url, repository: 'acme/issues' } };
  expect(await call('find', { head: 'main' }, { config })).toEqual({ pull_request: null });
  vi.stubEnv('GITHUB_TOKEN', 'another-token');
  await refused(open({ head: 'x' }, { config }), 'bad-token', 'Set a new one');
  vi.stubEnv('GITHUB_TOKEN', '');
  await refused(open({}, { config }), 'no-token', 'Set GH_TOKEN');
  expect([other.requests, github.pulls]).toEqual([[], []]);
});
