import type * as BullMQ from 'bullmq';
import type { Redis } from 'ioredis';
import { FixbookError, systemCode } from '../../../engine/errors/fixbook-error.js';

export const QUEUE_NAME = 'fixbook';
const PASSWORD_VARIABLE = 'FIXBOOK_REDIS_PASSWORD';
const FIRST_ANSWER_MS = 10_000;
const LONGEST_RETRY_MS = 2000;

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
}

export interface ConnectionEvents {
  /** Once for each time that Redis goes away or comes back. */
  notify(message: string): void;
  refused?(error: FixbookError): void;
}

/** Commands wait for as long as Redis is away. */
export async function connect(queue: string, { notify, refused }: ConnectionEvents): Promise<Connection> {
  const [bullmq, { Redis }] = await importPeers();
  const redis = new Redis(withPassword(queue), {
    maxRetriesPerRequest: null,
    retryStrategy: (times) => Math.min(times * 200, LONGEST_RETRY_MS),
  });
  let isAway = false;
  redis.on('error', (error: Error) => {
    if (isRefusal(error) && refused) return refused(unreachable(queue, error));
    if (!isAway) notify(`Redis at ${queue} does not answer. Waiting for it.`);
    isAway = true;
  });
  redis.on('ready', () => {
    if (isAway) notify('Redis is back.');
    isAway = false;
  });
  return { bullmq, redis };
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
    await redis.ping();
  } catch (error) {
    throw unreachable(queue, cause ?? (error as Error));
  } finally {
    redis.disconnect();
  }
}

function withPassword(queue: string): string {
  const url = new URL(withoutPassword(queue));
  url.password = encodeURIComponent(password ?? '');
  return url.href;
}

function isRefusal({ message }: Error): boolean {
  return /^(NOAUTH|WRONGPASS|NOPERM)/.test(message);
}

function unreachable(queue: string, cause: Error): FixbookError {
  const hint = isRefusal(cause) ? `Put its password in ${PASSWORD_VARIABLE}.` : 'Start it, or correct the URL.';
  const reason = cause.message || systemCode(cause);
  return new FixbookError('no-queue', `Redis at ${queue} cannot be used: ${reason}`, { hint, cause });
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
