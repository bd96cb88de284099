import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const headerFor = (token) => `Basic ${btoa(`x-access-token:${token}`)}`;

/** A private repository, acme/shop, over HTTP on loopback. `tokens.read` may fetch, and `tokens.write` may push too. */
export async function serveRepository(bare, tokens) {
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
    const { authorization = '', ...headers } = request.headers;
    const user = Object.keys(tokens).find((name) => headerFor(tokens[name]) === authorization);
    if (!user) return void response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    if (user === 'read' && request.url.includes('git-receive-pack')) return void response.writeHead(403).end();
    const backend = spawn('git', ['http-backend'], {
      env: {
        ...process.env,
        GIT_PROJECT_ROOT: bare,
        GIT_HTTP_EXPORT_ALL: '1',
        GIT_PROTOCOL: headers['git-protocol'],
        PATH_INFO: pathname.replace(/^\/acme\/shop/, ''),
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        REMOTE_USER: user,
        CONTENT_TYPE: headers['content-type'],
        HTTP_CONTENT_ENCODING: headers['content-encoding'],
      },
    });
    request.pipe(backend.stdin.on('error', () => {}));
    const reply = await buffer(backend.stdout);
    const end = reply.indexOf('\r\n\r\n');
    const lines = reply.subarray(0, end).toString().split('\r\n');
    const { Status = '200', ...rest } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(Number.parseInt(Status, 10), rest).end(reply.subarray(end + 4));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  return `http://127.0.0.1:${server.address().port}`;
}
