// What a batch and its workers keep in Redis beside BullMQ's jobs. All of it can be lost, and made again.
import type { ChainableCommander, Redis } from 'ioredis';
import { type Json, mapValues } from '../../../engine/data/json.js';
import type { Budget, Meter } from '../../../engine/run/budget.js';
import type { Parcel } from '../../../plugins/recipe/library/parcels.js';
import { jsonIn } from '../../../sdk/parsing/json-documents.js';
import type { Amounts } from '../purse.js';

type Spent = Record<Meter, number>;

export interface Doing {
  readonly worker: string;
  readonly doing: string;
}

/** How long a reply waits for its batch to be resumed. */
const KEPT_SECONDS = 7 * 24 * 3600;
const PRESENCE_SECONDS = 15;
const WORKERS = 'fixbook:workers';

/** Adds what the journal knows to a counter that Redis has lost or never had, and reads it. */
const SEED = `
if redis.call('HSETNX', KEYS[1], 'seeded', 1) == 1 then
  redis.call('HINCRBYFLOAT', KEYS[1], 'usd', ARGV[1])
  redis.call('HINCRBYFLOAT', KEYS[1], 'agent_calls', ARGV[2])
end
redis.call('EXPIRE', KEYS[1], ${KEPT_SECONDS})
return redis.call('HMGET', KEYS[1], 'usd', 'agent_calls')`;

/** Takes pairs of a meter and its limit. Counts a call, unless one of them is reached. */
const DRAW = `
local calls = 0
for i = 1, #ARGV, 2 do
  if tonumber(redis.call('HGET', KEYS[1], ARGV[i]) or 0) >= tonumber(ARGV[i + 1]) then return 0 end
  if ARGV[i] == 'agent_calls' then calls = 1 end
end
redis.call('HINCRBYFLOAT', KEYS[1], 'agent_calls', calls)
redis.call('EXPIRE', KEYS[1], ${KEPT_SECONDS})
return 1`;

/** A transaction succeeds though one of its commands fails. */
async function commit(transaction: ChainableCommander): Promise<void> {
  for (const [error] of (await transaction.exec()) ?? []) if (error) throw error;
}

/** One batch's replies, activity, spending and newly learned recipes. */
export class Board {
  readonly #replies: string;
  readonly #activity: string;
  readonly #spent: string;
  readonly #recipes: string;

  constructor(
    private readonly redis: Redis,
    batch: string,
  ) {
    this.#replies = `fixbook:${batch}:replies`;
    this.#activity = `fixbook:${batch}:activity`;
    this.#spent = `fixbook:${batch}:spent`;
    this.#recipes = `fixbook:${batch}:recipes`;
  }

  /** When a job has been run twice, the first reply stands. */
  async reply(job: string, sealed: string): Promise<void> {
    await commit(this.redis.multi().hsetnx(this.#replies, job, sealed).expire(this.#replies, KEPT_SECONDS));
  }

  async isAnswered(job: string): Promise<boolean> {
    return (await this.redis.hexists(this.#replies, job)) === 1;
  }

  answered(): Promise<string[]> {
    return this.redis.hkeys(this.#replies);
  }

  replyTo(job: string): Promise<string | null> {
    return this.redis.hget(this.#replies, job);
  }

  async forget(job: string): Promise<void> {
    await commit(this.redis.multi().hdel(this.#replies, job).hdel(this.#activity, job));
  }

  async show(job: string, doing: Doing): Promise<void> {
    await commit(
      this.redis.multi().hset(this.#activity, job, JSON.stringify(doing)).expire(this.#activity, KEPT_SECONDS),
    );
  }

  async activity(): Promise<Record<string, Doing>> {
    return mapValues(await this.redis.hgetall(this.#activity), (json): Doing => JSON.parse(json));
  }

  /** Every job is written before any has run, so what one learns reaches the later ones through this list. */
  async shareRecipes(parcels: readonly Parcel[]): Promise<void> {
    const entries = parcels.map((parcel) => JSON.stringify(parcel));
    if (entries.length > 0)
      await commit(
        this.redis
          .multi()
          .rpush(this.#recipes, ...entries)
          .expire(this.#recipes, KEPT_SECONDS),
      );
  }

  async sharedRecipes(): Promise<Json[]> {
    return (await this.redis.lrange(this.#recipes, 0, -1)).map((entry) => jsonIn(entry) ?? null);
  }

  async spent(journalled: Spent): Promise<Spent> {
    const known = [journalled.usd, journalled.agent_calls];
    const [usd, calls] = (await this.redis.eval(SEED, 1, this.#spent, ...known)) as string[];
    return { usd: Number(usd), agent_calls: Number(calls) };
  }

  async draw(meters: readonly Meter[], budget: Budget): Promise<boolean> {
    return (await this.redis.eval(DRAW, 1, this.#spent, ...meters.flatMap((meter) => [meter, budget[meter]]))) === 1;
  }

  async add({ usd = 0, agent_calls = 0 }: Amounts): Promise<void> {
    const key = this.#spent;
    await commit(this.redis.multi().hincrbyfloat(key, 'usd', usd).hincrbyfloat(key, 'agent_calls', agent_calls));
  }
}

/** Says for a short while that a worker is there, and what it serves. */
export async function announceWorker(redis: Redis, name: string, allow: readonly string[]): Promise<void> {
  await commit(
    redis.multi().set(`${WORKERS}:${name}`, JSON.stringify(allow), 'EX', PRESENCE_SECONDS).sadd(WORKERS, name),
  );
}

export async function withdrawWorker(redis: Redis, name: string): Promise<void> {
  await commit(redis.multi().del(`${WORKERS}:${name}`).srem(WORKERS, name));
}

/** The `--allow` patterns of each worker that is there. */
export async function liveWorkers(redis: Redis): Promise<string[][]> {
  const names = await redis.smembers(WORKERS);
  const patterns = names.length > 0 ? await redis.mget(names.map((name) => `${WORKERS}:${name}`)) : [];
  const gone = names.filter((_, index) => patterns[index] === null);
  if (gone.length > 0) await redis.srem(WORKERS, gone);
  return patterns.flatMap((json): string[][] => (json === null ? [] : [JSON.parse(json)]));
}
