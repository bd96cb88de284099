import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { GitHubPullRequests } from '../../../plugins/trackers/github/pull-requests.js';
import { httpFetch } from '../../../sdk/index.js';
import { closedPort, serve } from '../../support/loopback.js';
import { researching } from '../research/scripted-sources.js';
import { onGitHub } from './scripted-trackers.js';

function setProxies(variables) {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((one) => [one, one.toUpperCase()]))
    vi.stubEnv(name, variables[name] ?? '');
}

beforeEach(() => () => void vi.unstubAllEnvs());

/** Forwards plain HTTP to loopback, and answers every request for a tunnel with `status`. */
async function loopbackProxy(status = 403) {
  const seen = [];
  const note = ({ method, url, headers }) => seen.push({ method, url, login: headers['proxy-authorization'] });
  const server = createServer((incoming, response) => {
    note(incoming);
    if (status === 407) return void response.writeHead(status).end();
    const { port, pathname, search } = new URL(incoming.url);
    const onward = {
      host: '127.0.0.1',
      port,
      path: pathname + search,
      method: incoming.method,
      headers: incoming.headers,
    };
    incoming.pipe(request(onward, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))));
  }).on('connect', (incoming, socket) => {
    note(incoming);
    socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { host: `127.0.0.1:${server.address().port}`, seen };
}

test('issues, pull requests and research all go through the proxy, with its password', async () => {
  const [{ call, github }, research, proxy] = [
    await onGitHub(),
    await researching({ github: true }),
    await loopbackProxy(),
  ];
  setProxies({ HTTP_PROXY: `http://me:p%40ss@${proxy.host}` });
  expect(await call('create', { title: 'Ours' })).toMatchObject({ tracker: 'github' });
  const settings = { base_url: github.url, timeoutMs: 0 };
  vi.stubEnv('GITHUB_API_URL', '');
  const host = GitHubPullRequests.open({ signal: new AbortController().signal }, settings, { named: 'acme/shop' });
  expect(await host.defaultBranch()).toBe('main');
  expect((await research.search(['type error'])).status).toBe('ok');
  expect(proxy.seen).toHaveLength(github.requests.length + research.requests.length);
  expect(new Set(proxy.seen.map(({ login }) => login))).toEqual(new Set([`Basic ${btoa('me:p@ss')}`]));
});

test.each([
  ['http', { http_proxy: 'PROXY' }, ['GET']],
  ['http', { HTTP_PROXY: 'http://PROXY', NO_PROXY: 'other.invalid' }, ['GET']],
  ['http', { http_proxy: 'PROXY', HTTP_PROXY: 'not a URL' }, ['GET']],
  ['http', { HTTPS_PROXY: 'PROXY' }, []],
  ['http', { HTTP_PROXY: 'PROXY', NO_PROXY: 'other.invalid, 127.0.0.1' }, []],
  ['http', { HTTP_PROXY: 'PROXY', no_proxy: '*' }, []],
  ['https', { HTTPS_PROXY: 'PROXY' }, ['CONNECT']],
  ['https', { https_proxy: 'PROXY', HTTP_PROXY: 'not a URL' }, ['CONNECT']],
  ['https', { HTTP_PROXY: 'PROXY' }, ['CONNECT']],
])('for %s under %j the proxy sees %j', async (scheme, variables, methods) => {
  const [proxy, server] = [await loopbackProxy(), await serve(() => ({}))];
  setProxies(JSON.parse(JSON.stringify(variables).replace(/PROXY"(?=[,}])/, `${proxy.host}"`)));
  const answer = await httpFetch(server.url.replace('http', scheme)).catch((error) => error.cause);
  expect(answer).toMatchObject(scheme === 'http' ? { status: 200 } : { message: expect.stringContaining('HTTP 403') });
  expect(proxy.seen.map(({ method }) => method)).toEqual(methods);
});

test.each([
  ['is not a URL', async () => 'ftp://me:hunter2@127.0.0.1'],
  ['is not a URL such as', async () => (await closedPort()).replace('//', '//me:hunter2%zz@')],
  ['does not answer', async () => (await closedPort()).replace('//', '//me:hunter2@')],
  ['wants a user and a password', async () => `me:hunter2@${(await loopbackProxy(407)).host}`],
])('a proxy that %s is named by its variable, and is not gone around', async (said, address) => {
  const [{ call, github, notices }, research] = [await onGitHub(), await researching({ github: true })];
  setProxies({ HTTP_PROXY: await address() });
  expect(await call('create', { title: 'Ours' })).toMatchObject({ tracker: 'local' });
  for (const message of [notices[0], (await research.search(['type error'])).detail]) {
    expect(message).toContain(`the proxy in HTTP_PROXY ${said}`);
    expect(message).not.toContain('hunter2');
  }
  expect([...github.requests, ...research.requests]).toEqual([]);
});
