import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { fixbook, startFixbook } from '../../support/cli.ts';
import { folder } from '../../support/project.ts';
import { freePort, startRedis } from '../../support/redis.ts';
import { eventually, isAlive } from '../../support/scripted-agent.ts';
import { needs } from '../../support/tools.ts';
import { FIXED, idsUpTo } from './review-files.ts';
import { branchesOf, landedIn, reviewed, statusesOf, subjectsOf } from './reviewed.ts';

const test = needs('redis-server');

/** A project with a remote, a commit that the remote lacks, and no agent of its own. */
function published(count, options) {
  const [project, remote] = [reviewed(count, { ...options, config: { agent: undefined } }), folder()];
  remote.git('init', '--quiet', '--bare');
  const url = `file://${remote.root}`;
  project.git('remote', 'add', 'origin', url);
  project.git('push', '--quiet', 'origin', 'main');
  project.git('commit', '--quiet', '--allow-empty', '--message', 'Not pushed');
  return { ...project, url };
}

async function startWorker(name, { url }, project, { allow = project.url, env } = {}) {
  const home = folder({ '.fixbook/config.yaml': JSON.stringify({ agent: project.agent.settings }) });
  const args = ['worker', '--queue', url, '--allow', allow, '--lease', '4s'];
  const worker = startFixbook(home, args, { env: { WORKER: name, ...env } });
  await says(worker, 'serves');
  return worker;
}

const says = ({ output }, text) => eventually(() => expect(output.stderr).toContain(text));

test('three workers resolve 20 findings, one is killed mid-run, and every finding lands exactly once', async () => {
  const [redis, project] = [await startRedis(), published(20, { scripts: { 'hold-F-05': '' } })];
  const workers = await Promise.all(['0', '1', '2'].map((name) => startWorker(name, redis, project)));
  const batch = startFixbook(project, project.fanout('--queue', redis.url, '--verify', 'git diff --quiet'));
  const { worker: doomed, pid } = await project.agent.reaches('F-05');
  workers[doomed].child.kill('SIGKILL');
  await eventually(() => expect(isAlive(pid)).toBe(false));
  project.agent.release('F-05');

  const { json, exit } = await batch.done;
  expect([exit, json.outputs.counts]).toEqual([0, { landed: 20 }]);
  expect(landedIn(project, json)).toEqual(subjectsOf(20));
  for (const id of idsUpTo(20))
    expect(project.git('show', `fixbook/${json.run}/result:src/${id}.js`)).toBe(FIXED.trim());
  expect([...new Set(project.agent.called())]).toEqual(idsUpTo(20));
  expect(new Set(project.agent.calls().map(({ worker }) => worker))).toEqual(new Set(['0', '1', '2']));
  expect(branchesOf(project)).toHaveLength(1);

  const { run } = json.outputs.items[4];
  expect((await fixbook(project, ['explain', run, '--steps'])).stdout).toContain('write_record');
  await fixbook(project, ['report', run, '--out', 'report.html']);
  expect(project.read('report.html')).toContain('n * 2');
});

test('Redis going away, and coming back empty, loses nothing', async () => {
  const [redis, project] = [await startRedis(), published(3, { scripts: { 'hold-F-02': '' } })];
  const worker = await startWorker('0', redis, project);
  const batch = startFixbook(project, project.fanout('--queue', redis.url, '--budget', 'agent_calls=5'));
  await project.agent.reaches('F-02');
  await says(batch, 'F-01: landed');
  await redis.kill();
  project.agent.release('F-02');
  await Promise.all([says(batch, 'does not answer'), says(worker, 'does not answer')]);
  await redis.start();

  const { json, stderr } = await batch.done;
  expect(landedIn(project, json)).toEqual(subjectsOf(3));
  expect(project.agent.called()).toEqual(idsUpTo(3));
  expect(stderr).toContain('Redis is back');
});

test('what workers finish while the batch is dead is there when it is resumed', async () => {
  const password = 'a p@ss/word';
  const [redis, project] = [await startRedis({ password }), published(2, { scripts: { 'hold-F-01': '' } })];
  const env = { FIXBOOK_REDIS_PASSWORD: password };
  const worker = await startWorker('0', redis, project, { env });
  const withPassword = redis.url.replace('//', `//:${encodeURIComponent(password)}@`);
  const { child, done } = startFixbook(project, project.fanout('--queue', withPassword));
  await project.agent.reaches('F-01');
  await eventually(async () => expect(await redis.call('LLEN', 'bull:fixbook:wait')).toBe(1));
  child.kill('SIGKILL');
  await done;
  project.agent.release('F-01');
  await says(worker, 'F-02: resolved');

  const locked = await fixbook(project, ['resume', '--json']);
  expect([locked.exit, locked.json.message]).toEqual([3, expect.stringContaining('FIXBOOK_REDIS_PASSWORD')]);
  const { json } = await fixbook(project, ['resume', '--json'], { env });
  expect([landedIn(project, json), project.agent.called()]).toEqual([subjectsOf(2), idsUpTo(2)]);
  expect(project.read(`.git/fixbook/runs/${json.run}/journal.jsonl`)).not.toContain('word@');
});

test('a stopped worker hands its job back and clears up, and the budget covers all workers', async () => {
  const [redis, project] = [await startRedis(), published(3, { scripts: { 'hold-F-01': '' } })];
  const first = await startWorker('0', redis, project);
  const batch = startFixbook(project, project.fanout('--queue', redis.url, '--budget', 'usd=0.25'));
  await project.agent.reaches('F-01');
  first.child.kill('SIGTERM');
  expect(await first.done).toMatchObject({ exit: 0, stderr: expect.stringContaining('F-01: handed back') });
  expect(readdirSync(join(process.env.XDG_DATA_HOME, 'fixbook/workers'))).toEqual([]);
  project.agent.release('F-01');
  await startWorker('1', redis, project);

  const paused = await batch.done;
  expect([paused.exit, paused.json.message]).toEqual([3, expect.stringContaining('$0.25 of $0.25')]);
  expect(project.agent.called()).toHaveLength(2);
  const { json } = await fixbook(project, ['resume', '--budget', 'usd=5', '--json']);
  expect([landedIn(project, json), project.agent.called().length]).toEqual([subjectsOf(3), 4]);
});

test('a worker serves only what it allows', async () => {
  const [redis, project] = [await startRedis(), published(1)];
  const worker = await startWorker('0', redis, project, { allow: `${project.url}-other/*` });
  const { json } = await fixbook(project, project.fanout('--queue', redis.url));
  expect(json.outputs.items).toMatchObject([{ status: 'error', message: expect.stringContaining('No worker allows') }]);
  expect([project.agent.called(), worker.output.stderr]).toEqual([[], expect.stringContaining('Passing over')]);
});

test('no secret travels in a job or in a result', async () => {
  const [ours, theirs] = ['the-batch-has-this-key', 'the-worker-has-this-key'];
  const scripts = { 'F-01': 'echo "// $THEIR_API_KEY" >> src/F-01.js' };
  const [redis, project] = [await startRedis(), published(1, { scripts })];
  const config = { checks: { test: 'node --test' }, agent: { use: 'command', command: ['agent', ours] } };
  project.write({ '.env': `KEY=${ours}`, '.fixbook/config.yaml': JSON.stringify(config) });
  const [env, args] = [{ OUR_API_KEY: ours }, project.fanout('--queue', redis.url)];
  const refused = await fixbook(project, [...args, '--copy', '.env'], { env });
  expect(refused.json.outputs.items[0].message).toContain('.env would take a secret into the queue');

  const batch = startFixbook(project, args, { env });
  await says(batch, 'No worker is there');
  const [id] = await redis.call('LRANGE', 'bull:fixbook:wait', 0, -1);
  const { order } = JSON.parse(await redis.call('HGET', `bull:fixbook:${id}`, 'data'));
  const sent = String(gunzipSync(Buffer.from(order, 'base64')));
  expect(Object.keys(JSON.parse(sent).files).sort()).toEqual(['docs/findings.json', 'docs/plan.slices.yml']);
  expect(sent).not.toContain(ours);

  await startWorker('0', redis, project, { env: { THEIR_API_KEY: theirs } });
  const { json, stdout } = await batch.done;
  expect(statusesOf(json)).toEqual({ 'F-01': 'error' });
  expect(stdout).toContain("holds the worker's $THEIR_API_KEY");
  expect(stdout).not.toContain(theirs);
});

test('a Redis that is not there at the start, or a worker with no --allow, is a clear error', async () => {
  const [project, url] = [reviewed(1), `redis://127.0.0.1:${await freePort()}`];
  const results = await Promise.all([
    fixbook(project, project.fanout('--queue', url)),
    fixbook(project, ['worker', '--queue', url, '--allow', '*', '--json']),
    fixbook(project, ['worker', '--queue', url, '--json']),
  ]);
  expect(results.map(({ exit, json }) => [exit, json.error.code])).toEqual([
    [2, 'no-queue'],
    [2, 'no-queue'],
    [2, 'bad-usage'],
  ]);
});
