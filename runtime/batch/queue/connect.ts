import type * as BullMQ from 'bullmq';
import type { Redis } from 'ioredis';
import { FixbookError, systemCode } from '../../../engine/errors/fixbook-error.js';
import { PASSWORD_VARIABLE, Trouble, unusable } from './trouble.js';

export const QUEUE_NAME = 'fixbook';
const FIRST_ANSWER_MS = 10_000;
const LONGEST_RETRY_MS = 2000;
/** Does what a queue must be able to: writes, in one script, under both prefixes. In a cluster these two have different slots. */
const PROBE = `for _, key in ipairs(KEYS) do redis.call('SET', key, 1, 'PX', 1) end`;
const PROBE_KEYS = ['fixbook:probe', `bull:${QUEUE_NAME}:probe`];

let password: string | undefined;

/** Takes the password out of the URL, which is journalled, and out of the environment, which agents inherit. */
export function withoutPassword(queue: string): string {
  const url = URL.canParse(queue) ? new URL(queue) : undefined;
  if (!url || !['redis:', 'rediss:'].includes(url.protocol) || !url.hostname) {
    throw new FixbookError('bad-usage', '--queue is not the URL of a Redis server.', {
      hint: 'Write it as redis://host:6379, or with rediss:// for TLS.',
    });
  }
  password = decodeURIComponent(url.password) || process.env[PASSWORD_VARIABLE] || password;
  delete process.env[PASSWORD_VARIABLE];
  url.password = '';
  return url.href;
}

export interface Connection {
  readonly bullmq: typeof BullMQ;
  readonly redis: Redis;
  readonly trouble: Trouble;
}

/** Commands wait for as long as Redis is away. `notify` is called each time that it goes or comes back. */
export async function connect(queue: string, notify: (message: string) => void): Promise<Connection> {
  const [bullmq, { Redis }] = await importPeers();
  const redis = new Redis(withPassword(queue), {
    maxRetriesPerRequest: null,
    retryStrategy: (times) => Math.min(times * 200, LONGEST_RETRY_MS),
  });
  const trouble = new Trouble(queue);
  let isAway = false;
  redis.on('error', (error: Error) => {
    trouble.saw(error);
    if (trouble.signal.aborted) return;
    if (!isAway) notify(`Redis at ${queue} does not answer. Waiting for it.`);
    isAway = true;
  });
  redis.on('ready', () => {
    if (isAway) notify('Redis is back.');
    isAway = false;
  });
  return { bullmq, redis, trouble };
}

/** At the start, a Redis that does not answer is more likely a mistake than an outage. */
export async function checkQueue(queue: string): Promise<void> {
  const [, { Redis }] = await importPeers();
  const options = { lazyConnect: true, retryStrategy: () => null, commandTimeout: FIRST_ANSWER_MS };
  const redis = new Redis(withPassword(queue), options);
  let cause: Error | undefined;
  redis.on('error', (error: Error) => {
    cause ??= error;
  });
  try {
    await redis.connect();
    await redis.eval(PROBE, PROBE_KEYS.length, ...PROBE_KEYS);
    await redis.info('server');
    // Such as a database that it does not have, which fails no command.
    if (cause) throw cause;
  } catch (error) {
    throw unusable(queue, cause ?? (error as Error), 'Start it, or correct the URL.');
  } finally {
    redis.disconnect();
  }
}

function withPassword(queue: string): string {
  const url = new URL(withoutPassword(queue));
  url.password = encodeURIComponent(password ?? '');
  return url.href;
}

async function importPeers(): Promise<[typeof BullMQ, { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (cause) {
    if (!systemCode(cause)?.endsWith('MODULE_NOT_FOUND')) throw cause;
    throw new FixbookError('missing-tool', 'A queue needs the packages bullmq and ioredis, which are not installed.', {
      hint: 'Install them beside fixbook: npm install bullmq ioredis (with -g if fixbook is global).',
      cause,
    });
  }
}
