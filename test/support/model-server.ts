// A program that plays a model on loopback. isolated.ts runs it inside a network namespace.
// It answers with the turns in <folder>/turns.json, logs to <folder>/requests.jsonl, and prints its port.
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { DIALECTS, errorBody } from './model-server-dialects.js';

const folder = process.argv[2];
const turns = JSON.parse(readFileSync(join(folder, 'turns.json'), 'utf8'));
let served = 0;

const server = createServer(async (request, response) => {
  const path = request.url.split('?')[0];
  const received = await text(request);
  const dialect = Object.entries(DIALECTS).find(([ending]) => path.endsWith(ending))?.[1];
  if (request.method !== 'POST' || !dialect) return response.writeHead(404).end();

  const body = JSON.parse(received);
  appendFileSync(join(folder, 'requests.jsonl'), `${JSON.stringify({ path, ...body })}\n`);
  const turn = turns[Math.min(served++, turns.length - 1)];
  if (turn.status) {
    response.writeHead(turn.status, { 'content-type': 'application/json', ...turn.headers });
    return response.end(JSON.stringify(errorBody(turn.status)));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of dialect(turn, body, served)) {
    response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
});

server.listen(0, '127.0.0.1', () => console.log(server.address().port));
// The pipe closes however the test ends, so no server is left behind.
process.stdin.resume().on('end', () => process.exit());
