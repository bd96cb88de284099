import { expect, onTestFinished, test, vi } from 'vitest';
import { closedPort, serve } from '../../support/loopback.js';
import { onGitHub } from './scripted-trackers.js';

/** Answers the first request to each path that `method` goes to with `reply`. */
function once(method, reply) {
  const seen = new Set();
  return (request, usual) =>
    request.method === method && !seen.has(request.path) && seen.add(request.path) ? reply(usual) : usual();
}

test.each([
  ['a 502 after the write', (usual) => usual() && { status: 502 }],
  ['a 502 before the write', () => ({ status: 502 })],
  ['a connection lost after the write', (usual) => usual() && 'reset'],
])('%s leaves one issue and one comment', async (_name, reply) => {
  const { call, github, stored, notices } = await onGitHub();
  github.intercept = once('POST', reply);
  expect(await call('create', { title: 'Once' })).toMatchObject({ id: '1', created: true, tracker: 'github' });
  await call('comment', { id: '1', body: 'Once' });
  expect([stored(), notices]).toEqual([[{ open: true, comments: 1 }], []]);
});

test('an issue that arrived just before an outage is closed with its local copy', async () => {
  const { call, github, stored, setDown, nextRun } = await onGitHub();
  github.intercept = (request, usual) => {
    const reply = usual();
    return github.issues.length > 0 || request.method === 'POST' ? { status: 502 } : reply;
  };
  const { id, tracker } = await call('create', { title: 'Both' });
  expect([tracker, stored()]).toEqual(['local', [{ open: true, comments: 0 }]]);
  setDown(false);
  nextRun();
  await call('close', { id });
  expect([stored(), (await call('find')).issues]).toEqual([[{ open: false, comments: 0 }], []]);
});

const reset = (seconds) => ({
  date: new Date(1e12).toUTCString(),
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(1e9 + seconds),
});

test.each([[{ 'retry-after': '1' }], [reset(1)]])('a short limit is waited out: %j', async (headers) => {
  const { call, github } = await onGitHub();
  github.intercept = once('POST', () => ({ status: 403, headers }));
  expect((await call('create', { title: 'Patient' })).tracker).toBe('github');
  const [refused, next] = github.requests.slice(1);
  expect(next.at - refused.at).toBeGreaterThanOrEqual(990);
});

test.each([[{ 'retry-after': '600' }], [reset(600)]])(
  'a long limit is kept to without waiting: %j',
  async (headers) => {
    const { call, github, notices, asked } = await onGitHub();
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    github.intercept = (_request, usual) => (asked() === 1 ? { status: 429, headers } : usual());
    const after = async (seconds) => {
      vi.setSystemTime(Date.now() + seconds * 1000);
      return (await call('create', { title: 'Waiting', key: 'k' })).tracker;
    };
    expect([await after(0), await after(590), asked(), await after(20)]).toEqual(['local', 'local', 1, 'github']);
    expect(notices).toEqual([expect.stringContaining('a wait of 10m')]);
  },
);

test.each([
  ['a closed port', 'ECONNREFUSED', async ({ tracker }) => (tracker.base_url = await closedPort())],
  ['no token', 'GITHUB_TOKEN', () => vi.stubEnv('GITHUB_TOKEN', '')],
  ['a wrong token', 'HTTP 401 Bad credentials', () => vi.stubEnv('GITHUB_TOKEN', 'another-token')],
  ['no origin', 'tracker.repository is not set', ({ tracker }) => delete tracker.repository],
  ['a hidden repository', 'HTTP 404', ({ tracker }) => (tracker.repository = 'acme/other')],
  ['a login page', 'does not answer as', ({ github }) => (github.intercept = () => ({ raw: '<html>' }))],
  [
    'a server that hangs',
    'no answer within 1s',
    ({ github, tracker }) => {
      tracker.timeout = '1s';
      github.intercept = () => 'hang';
    },
  ],
])('with %s, a comment and an issue are kept and the cause is told', async (_name, cause, spoil) => {
  const world = await onGitHub();
  await spoil(world);
  await world.call('comment', { id: '7', body: 'For seven' });
  const asked = world.asked();
  expect((await world.call('create', { title: 'Kept' })).tracker).toBe('local');
  expect(Object.values(world.project.contents()).join()).toContain('For seven');
  expect([world.notices, world.asked()]).toEqual([[expect.stringContaining(cause)], asked]);
});

test('what was kept goes only to its own repository, and stays if its issue is gone', async () => {
  const { call, github, tracker, setDown, nextRun, notices, stored } = await onGitHub();
  github.add({ title: 'Unrelated' });
  setDown(true);
  await call('comment', { id: '9', body: 'For nine' });
  tracker.repository = 'acme/other';
  await call('close', { id: '1' });
  tracker.repository = 'acme/shop';
  setDown(false);
  nextRun();
  await call('claim', { id: '1' });
  expect(stored()).toEqual([{ open: true, comments: 0 }]);
  expect(notices[1]).toMatch(/unsent-9-.* cannot be sent/);
  expect((await call('find')).issues.flatMap(({ comments }) => comments)).toEqual(['For nine']);
});

test.each([
  ['redirect', (url) => ({ status: 307, headers: { location: url } })],
  ['next page', (url) => ({ json: [], headers: { link: `<${url}>; rel="next"` } })],
])('a %s on another host is not followed', async (_name, pointTo) => {
  const { call, github, notices } = await onGitHub();
  const other = await serve(() => ({ json: [] }));
  github.intercept = () => pointTo(`${other.url}/issues`);
  expect((await call('create', { title: 'Here', key: 'k' })).tracker).toBe('local');
  expect([other.requests, notices]).toEqual([[], [expect.stringContaining('not the host of tracker.base_url')]]);
});

test('a renamed repository is followed on the same host', async () => {
  const { call, github } = await onGitHub({ repository: 'acme/old' });
  github.intercept = ({ path }, usual) =>
    path.includes('/old/') ? { status: 307, headers: { location: path.replace('/old/', '/shop/') } } : usual();
  expect(await call('create', { title: 'Moved' })).toMatchObject({ id: '1', tracker: 'github' });
});

test('Ctrl-C during a request is an interruption, not an outage', async () => {
  const { call, github, project } = await onGitHub();
  const stop = new AbortController();
  github.intercept = () => stop.abort() ?? 'hang';
  await expect(call('create', { title: 'x' }, { signal: stop.signal })).rejects.toMatchObject({
    reason: 'interrupted',
  });
  expect(project.exists('.fixbook')).toBe(false);
});
