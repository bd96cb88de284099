import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** Answers JSON requests on a free loopback port, and prints that port. `handle` gives `[status, body]`. */
export function serve(handle) {
  const server = createServer(async (request, response) => {
    const [status, body] = handle(await json(request));
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  server.listen(0, '127.0.0.1', () => console.log(server.address().port));
}
