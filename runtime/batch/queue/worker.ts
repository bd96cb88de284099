import { setMaxListeners } from 'node:events';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { interruption, Pause } from '../../../engine/actions/pause.js';
import type { JsonMap } from '../../../engine/data/json.js';
import { Secrets } from '../../../engine/data/secrets.js';
import type { Budget } from '../../../engine/run/budget.js';
import { launchers } from '../../../host/launchers.js';
import type { Project } from '../../project/project.js';
import { failureResult } from '../../run-result.js';
import type { Purse } from '../purse.js';
import type { Finished } from '../work-on-item.js';
import { endingOf, leftUndone } from '../work-on-item.js';
import { NOTHING_COMMITTED } from '../workspace/commit-result.js';
import { isAllowed } from './allow.js';
import { announceWorker, Board, withdrawWorker } from './board.js';
import { type Connection, checkQueue, connect, QUEUE_NAME } from './connect.js';
import { briefly } from './dispatcher.js';
import { type Bench, fillOrder } from './fill-order.js';
import { type Envelope, openOrder, type Reply, seal } from './messages.js';
import { WorkerHome } from './worker-home.js';

const PRESENCE_MS = 3000;
/** How long a job that this worker will not do stays out of its way. */
const PASS_ON_MS = 2000;
const REST_MS = 60_000;
/** A job that has ended this many workers is given up. */
const MOST_DEATHS = 3;

export interface WorkerSettings {
  readonly queue: string;
  readonly allow: readonly string[];
  readonly jobs: number;
  /** After so long without a sign of life, its jobs go to another worker. */
  readonly leaseMs: number;
  readonly project: Project;
  readonly agent: string | null;
  readonly signal: AbortSignal;
  log(message: string): void;
}

/**
 * Takes jobs until the signal comes, and then hands back those under way. Gives the number that it answered. It stops
 * in the same way, and then throws, when Redis fails in a way that waiting cannot mend.
 */
export async function serveQueue(settings: WorkerSettings): Promise<number> {
  await checkQueue(settings.queue);
  launchers.inUse = settings.jobs > 1;
  const home = await WorkerHome.create();
  const connection = await connect(settings.queue, settings.log);
  const { signal: unusable } = connection.trouble;
  const signal = AbortSignal.any([settings.signal, unusable]);
  try {
    const answered = await new Worker({ ...settings, signal }, connection, home).serve();
    if (!settings.signal.aborted) unusable.throwIfAborted();
    return answered;
  } finally {
    connection.redis.disconnect();
    await home.remove();
  }
}

class Worker {
  readonly #underWay = new Set<Promise<unknown>>();
  readonly #passedOver = new Set<string>();
  readonly #stopped: Promise<never>;
  #answered = 0;
  #restsUntil = 0;

  constructor(
    private readonly settings: WorkerSettings,
    private readonly connection: Connection,
    private readonly home: WorkerHome,
  ) {
    const { signal } = settings;
    setMaxListeners(0, signal);
    this.#stopped = new Promise((_, reject) => {
      if (signal.aborted) reject(interruption());
      signal.addEventListener('abort', () => reject(interruption()));
    });
    this.#stopped.catch(() => {});
  }

  async serve(): Promise<number> {
    const { queue, allow, jobs, leaseMs, agent, signal, log } = this.settings;
    const { bullmq, redis, trouble } = this.connection;
    const { name } = this.home;
    const take = async (job: Job<Envelope>, token?: string): Promise<void> => {
      const work = this.#take(job, token);
      this.#underWay.add(work);
      if (!(await work.finally(() => this.#underWay.delete(work)))) throw new bullmq.DelayedError();
    };
    const worker = new bullmq.Worker<Envelope>(QUEUE_NAME, take, {
      connection: redis,
      concurrency: jobs,
      lockDuration: leaseMs,
      stalledInterval: leaseMs,
      maxStalledCount: MOST_DEATHS - 1,
      runRetryDelay: 1000,
    });
    // An outage is logged once by the connection, and whatever it cost a job, the batch makes good.
    worker.on('error', (error) => trouble.saw(error));
    log(`Worker ${name} serves ${allow.join(', ')} from ${queue}, with ${agent ? `the agent ${agent}` : 'no agent'}.`);
    while (!signal.aborted) {
      if (redis.status === 'ready')
        announceWorker(redis, name, allow).then(
          () => trouble.succeeded(),
          (error) => trouble.failed(error),
        );
      await sleep(redis.status === 'ready' ? PRESENCE_MS : 100, undefined, { signal }).catch(() => {});
    }
    const closed = briefly(worker.close(true));
    await Promise.allSettled(this.#underWay);
    await Promise.all([closed, briefly(withdrawWorker(redis, name))]);
    return this.#answered;
  }

  /** False when the job was handed back. */
  async #take(job: Job<Envelope>, token: string | undefined): Promise<boolean> {
    const { allow, log } = this.settings;
    const { id = '', data: envelope } = job;
    const { batch, label, url } = envelope;
    const handBack = (delay: number): Promise<false> =>
      briefly(job.moveToDelayed(Date.now() + delay, token)).then(() => false);
    if (!isAllowed(url, allow)) {
      if (!this.#passedOver.has(url)) log(`Passing over the jobs for ${url}, which --allow does not name.`);
      this.#passedOver.add(url);
      return handBack(PASS_ON_MS);
    }
    if (Date.now() < this.#restsUntil) return handBack(PASS_ON_MS);
    const board = new Board(this.connection.redis, batch);
    try {
      if (await this.#unlessStopped(board.isAnswered(id))) return true;
      log(`${batch} ${label}: started`);
      const { sealed, outcome } = await this.#answer(id, envelope, board);
      await this.#unlessStopped(board.reply(id, sealed));
      this.#answered += 1;
      log(`${batch} ${label}: ${outcome}`);
      return true;
    } catch (error) {
      if (!(error instanceof Pause)) throw error;
      const why = error.message.replace(/\n.*fixbook resume.*/, '');
      log(`${batch} ${label}: handed back. ${why}${error.reason === 'interrupted' ? '' : '\nResting for a minute.'}`);
      this.#restsUntil = Date.now() + REST_MS;
      await briefly(board.show(id, { worker: this.home.name, doing: `handed back: ${why}` }));
      return handBack(0);
    }
  }

  async #answer(
    id: string,
    { url, order: sealed }: Envelope,
    board: Board,
  ): Promise<{ sealed: string; outcome: string }> {
    const { project, agent, signal } = this.settings;
    const { name: worker } = this.home;
    const answer = (reply: Omit<Reply, 'worker'>): { sealed: string; outcome: string } => {
      const finished = withoutSecrets(reply.finished);
      const { outcome, exit, message } = finished;
      return { sealed: seal({ ...reply, finished, worker }), outcome: exit === 2 ? `${outcome}. ${message}` : outcome };
    };
    const { directory, exec } = this.home.newBench(signal);
    try {
      const order = openOrder(sealed);
      const show = (doing: string): void => void board.show(id, { worker, doing }).catch(() => {});
      const purse = this.#purseOn(board, order.budget);
      const recipes: Bench['recipes'] = {
        shared: () => this.#unlessStopped(board.sharedRecipes()),
        share: (parcels) => this.#unlessStopped(board.shareRecipes(parcels)),
      };
      return answer(await fillOrder(url, order, { project, agent, directory, exec, signal, purse, show, recipes }));
    } catch (error) {
      if (signal.aborted) throw interruption();
      if (error instanceof Pause && error.reason !== 'budget') throw error;
      const ending = error instanceof Pause ? leftUndone('budget') : endingOf(failureResult(error, null, null));
      return answer({ finished: { ...ending, ...NOTHING_COMMITTED, run: null }, commits: null });
    } finally {
      await rm(directory, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  #purseOn(board: Board, budget: Budget): Purse {
    return {
      draw: async (meters) => {
        if (meters.length > 0 && !(await this.#unlessStopped(board.draw(meters, budget))))
          throw new Pause('budget', 'The budget is spent.');
      },
      // One connection keeps its commands in order, so the batch has the amount before it has the reply.
      add: (amounts) => void board.add(amounts).catch(() => {}),
    };
  }

  /** A command waits for as long as Redis is away. */
  #unlessStopped<Result>(command: Promise<Result>): Promise<Result> {
    const watched = command.catch((error: Error) => {
      this.connection.trouble.saw(error);
      throw this.settings.signal.aborted ? interruption() : error;
    });
    return Promise.race([watched, this.#stopped]);
  }
}

function withoutSecrets({ message, outputs, refusal, ...rest }: Finished): Finished {
  return { ...rest, ...(new Secrets().hideIn({ message, outputs, refusal }) as JsonMap) } as Finished;
}
