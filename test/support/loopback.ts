import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on loopback. `answer` returns `{ status, headers, json }`, or `'hang'`, or `'reset'`. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { pathname: path, searchParams } = new URL(incoming.url, 'http://127.0.0.1');
    const { method, headers } = incoming;
    const body = JSON.parse((await text(incoming)) || 'null');
    const request = { method, path, headers, body, query: Object.fromEntries(searchParams), at: Date.now() };
    requests.push(request);
    const reply = await answer(request);
    if (reply === 'hang') return;
    if (reply === 'reset') return void incoming.socket.destroy();
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(reply.raw ?? JSON.stringify(reply.json ?? {}));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** The address of a port that we opened and closed. */
export async function closedPort() {
  const { url, close } = await serve(() => ({}));
  await close();
  return url;
}
