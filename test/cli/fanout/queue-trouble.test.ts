import { spawn } from 'node:child_process';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { checkQueue } from '../../../runtime/batch/queue/connect.ts';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { folder, repository } from '../../support/project.ts';
import { freePort, startRedis } from '../../support/redis.ts';
import { eventually } from '../../support/scripted-agent.ts';
import { needs } from '../../support/tools.ts';

const test = needs('redis-server');
const NOTHING = `{ playbook: nothing, format: 1, description: Nothing., inputs: { n: { type: string, description: Any. } },
  start: end, states: { end: { outcome: done } } }`;

/** What spoils a Redis, and a word of the remedy. */
const SPOILERS = [
  ['is a replica', async (redis) => redis.call('REPLICAOF', '127.0.0.1', await freePort()), 'the primary'],
  ['is out of memory', (redis) => redis.call('CONFIG', 'SET', 'maxmemory', 1), 'maxmemory'],
  [
    'allows other keys only',
    (redis) => redis.call('ACL', 'SETUSER', 'default', 'resetkeys', '~theirs:*'),
    'ACL SETUSER',
  ],
  [
    'has another password',
    async (redis) => {
      const admin = new Redis(redis.url);
      await admin.config('SET', 'requirepass', 'another');
      await admin.call('CLIENT', 'KILL', 'TYPE', 'normal');
      admin.disconnect();
    },
    'FIXBOOK_REDIS_PASSWORD',
  ],
];

test.for(SPOILERS)(
  'once Redis %s, the batch pauses, the worker ends, and no other starts',
  async ([, spoil, remedy]) => {
    const [redis, project] = [await startRedis(), repository({ '.fixbook/playbooks/nothing.yaml': NOTHING })];
    // It passes the job over, so the batch is still waiting.
    const worker = startFixbook(folder(), ['worker', '--queue', redis.url, '--allow', '/elsewhere']);
    const batch = startFixbook(project, ['fanout', 'nothing', '--each', 'n=1', '--queue', redis.url, '--json']);
    await eventually(() => expect(worker.output.stderr).toContain('Passing over'));
    await spoil(redis);
    const said = expect.stringContaining(remedy);
    expect((await batch.done).json).toMatchObject({ exit: 3, message: said, outputs: { reason: 'queue' } });
    const { exit, stderr } = await worker.done;
    expect([exit, stderr]).toEqual([2, said]);
    expect(stderr).not.toMatch(/\n\s+at /);
    await expect(checkQueue(redis.url)).rejects.toMatchObject({ code: 'no-queue', hint: said });
  },
);

test('a user with the rights that the hint names can run a batch', async () => {
  const [redis, project] = [await startRedis(), repository({ '.fixbook/playbooks/nothing.yaml': NOTHING })];
  await redis.call('ACL', 'SETUSER', 'default', 'resetkeys');
  const { hint } = await checkQueue(redis.url).catch((error) => error);
  await redis.call('ACL', 'SETUSER', 'default', ...hint.split('SETUSER name ')[1].split(' '));
  startFixbook(folder(), ['worker', '--queue', redis.url, '--allow', project.root]);
  const { json } = await fixbook(project, ['fanout', 'nothing', '--each', 'n=1', '--queue', redis.url, '--json']);
  expect(json).toMatchObject({ exit: 0, outputs: { items: [{ outcome: 'done' }] } });
  await expect(checkQueue(`${redis.url}/99`)).rejects.toMatchObject({ hint: expect.stringContaining('the number') });
});

test('a Redis in cluster mode is refused at the start', async () => {
  const [port, bus] = [await freePort(), await freePort()];
  const args = `--bind 127.0.0.1 --port ${port} --cluster-enabled yes --cluster-port ${bus}`.split(' ');
  const server = spawn('redis-server', args, { cwd: folder().root, stdio: 'ignore' });
  onTestFinished(() => void server.kill('SIGKILL'));
  const refusal = { code: 'no-queue', hint: expect.stringContaining('cluster mode') };
  await eventually(() => expect(checkQueue(`redis://127.0.0.1:${port}`)).rejects.toMatchObject(refusal));
});
