import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { folder } from './project.ts';
import { eventually } from './scripted-agent.ts';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** A real Redis on loopback. It saves nothing, so it comes back empty after `kill`. */
export async function startRedis({ password } = {}) {
  const [port, { root }] = [await freePort(), folder()];
  const url = `redis://127.0.0.1:${port}`;
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', root];
  let server = null;
  const start = async () => {
    server = spawn('redis-server', [...args, ...(password ? ['--requirepass', password] : [])]);
    let log = '';
    server.stdout.on('data', (text) => (log += text));
    await eventually(() => expect(log).toContain('Ready to accept connections'));
  };
  onTestFinished(() => void server.kill('SIGKILL'));
  await start();
  return {
    url,
    start,
    async kill() {
      server.kill('SIGKILL');
      await once(server, 'exit');
    },
    async call(...command) {
      const client = new Redis(url, { password });
      return client.call(...command).finally(() => client.disconnect());
    },
  };
}
