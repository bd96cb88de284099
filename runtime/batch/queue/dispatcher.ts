import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { ActionContext } from '../../../engine/actions/action-context.js';
import { interruption, Pause } from '../../../engine/actions/pause.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { isAllowed } from './allow.js';
import { Board, type Doing, liveWorkers } from './board.js';
import { connect, QUEUE_NAME } from './connect.js';
import type { Envelope } from './messages.js';
import { reasonOf } from './trouble.js';

const POLL_MS = 200;
/** How often each job is looked for, in case Redis has lost it. */
const AUDIT_MS = 2000;
/** Time for the rest of a fleet to start, or to come back after an outage. */
const UNSERVED_MS = 10_000;
const FAREWELL_MS = 2000;

interface Ticket {
  readonly id: string;
  readonly envelope: Envelope;
  show(doing: Doing): void;
  resolve(sealed: string): void;
  reject(error: unknown): void;
  isSent?: boolean;
  unservedSince?: number;
}

interface Line {
  readonly redis: Redis;
  readonly queue: Queue<Envelope>;
  readonly board: Board;
}

/** Sends one batch's jobs and waits for their replies. It is connected only while there is one to wait for. */
export class Dispatcher {
  readonly #tickets = new Map<string, Ticket>();
  /** Replies that the batch has stored. */
  readonly #taken: string[] = [];
  #isServing = false;
  #pause: Pause | undefined;
  #auditedAt = 0;
  #hasWorkers = true;

  constructor(
    private readonly url: string,
    private readonly context: ActionContext,
  ) {}

  /** Gives the reply. Asking again for the same job, as after a crash, does not run it again. */
  request(id: string, envelope: Envelope, show: Ticket['show']): Promise<string> {
    return new Promise((resolve, reject) => {
      this.#tickets.set(id, { id, envelope, show, resolve, reject });
      void this.#serve();
    });
  }

  /** Lets Redis drop a reply, which until now a resumed batch could still have needed. */
  release(id: string): void {
    this.#taken.push(id);
    void this.#serve();
  }

  /** Takes back the jobs that no worker has begun. */
  pause(pause: Pause): void {
    this.#pause = pause;
  }

  async #serve(): Promise<void> {
    if (this.#isServing) return;
    this.#isServing = true;
    const { signal, notify, runId, spending } = this.context;
    let line: Line | undefined;
    try {
      const { bullmq, redis, trouble } = await connect(this.url, notify);
      const queue = new bullmq.Queue<Envelope>(QUEUE_NAME, { connection: redis });
      queue.on('error', (error) => trouble.saw(error));
      line = { redis, queue, board: new Board(redis, runId) };
      // A poll lasts as long as Redis is away, and Ctrl-C and the budget must be heeded meanwhile.
      let polling: Promise<void> | undefined;
      let lastFailure: string | undefined;
      const failed = (error: Error): void => {
        trouble.failed(error);
        const reason = reasonOf(error);
        if (!trouble.signal.aborted && reason !== lastFailure) notify(`The queue could not be read: ${reason}`);
        lastFailure = reason;
      };
      while (this.#tickets.size > 0) {
        if (signal.aborted) throw interruption();
        if (trouble.signal.aborted) throw pauseFor(trouble.signal.reason);
        spending.require([], runId);
        polling ??= this.#poll(line)
          .then(() => trouble.succeeded(), failed)
          .finally(() => (polling = undefined));
        await sleep(POLL_MS);
      }
    } catch (error) {
      const tickets = [...this.#tickets.values()];
      this.#tickets.clear();
      if (line) await briefly(Promise.all([this.#account(line), ...tickets.map(({ id }) => line?.queue.remove(id))]));
      for (const { reject } of tickets) reject(error);
    }
    if (line) await briefly(this.#forgetTaken(line));
    line?.redis.disconnect();
    this.#isServing = false;
    if (this.#tickets.size > 0) void this.#serve();
  }

  async #poll(line: Line): Promise<void> {
    const { queue, board } = line;
    const isAudit = Date.now() - this.#auditedAt > AUDIT_MS;
    // Before the replies are read: a job that has just been answered is gone too.
    if (isAudit) await this.#audit(line);
    const answered = await board.answered();
    await this.#account(line);
    for (const id of answered) {
      const sealed = this.#tickets.has(id) ? await board.replyTo(id) : null;
      if (sealed !== null) this.#settle(id)?.resolve(sealed);
    }
    const activity = await board.activity();
    for (const ticket of [...this.#tickets.values()]) {
      const { id, envelope } = ticket;
      const doing = activity[id];
      if (doing) ticket.show(doing);
      if (this.#pause) {
        if ((await queue.remove(id)) === 1) this.#settle(id)?.reject(this.#pause);
      } else if (!ticket.isSent && this.#tickets.has(id)) {
        await queue.add(envelope.label, envelope, { jobId: id, removeOnComplete: true });
        ticket.isSent = true;
      }
    }
    await this.#forgetTaken(line);
  }

  async #audit({ redis, queue }: Line): Promise<void> {
    const workers = await liveWorkers(redis);
    if (workers.length === 0 && this.#hasWorkers && this.#auditedAt > 0)
      this.context.notify(`No worker is there. Start one: fixbook worker --queue ${this.url} --allow <repository>`);
    this.#hasWorkers = workers.length > 0 || this.#auditedAt === 0;
    const inspect = async (ticket: Ticket): Promise<void> => {
      const { id, envelope } = ticket;
      const state = await queue.getJobState(id);
      if (state === 'unknown') ticket.isSent = false;
      const isServed = workers.length === 0 || workers.some((patterns) => isAllowed(envelope.url, patterns));
      ticket.unservedSince = isServed ? undefined : (ticket.unservedSince ?? Date.now());
      const isRefused = Date.now() - (ticket.unservedSince ?? Date.now()) > UNSERVED_MS;
      if (state !== 'failed' && !isRefused) return;
      const error = isRefused ? notServed(envelope) : givenUp((await queue.getJob(id))?.failedReason);
      if ((await queue.remove(id)) === 1) this.#settle(id)?.reject(error);
    };
    await Promise.all([...this.#tickets.values()].filter(({ isSent }) => isSent).map(inspect));
    this.#auditedAt = Date.now();
  }

  /** Journals what the workers have spent since the last look. */
  async #account({ board }: Line): Promise<void> {
    const { spending, spend } = this.context;
    const total = await board.spent(spending.spent);
    const usd = Math.max(0, Number((total.usd - spending.spent.usd).toFixed(6)));
    const agent_calls = total.agent_calls - spending.spent.agent_calls;
    if (usd !== 0 || agent_calls !== 0) spend({ usd, agent_calls });
  }

  async #forgetTaken({ queue, board }: Line): Promise<void> {
    for (const id of this.#taken.splice(0)) await Promise.all([queue.remove(id), board.forget(id)]);
  }

  #settle(id: string): Ticket | undefined {
    const ticket = this.#tickets.get(id);
    this.#tickets.delete(id);
    return ticket;
  }
}

/** For tidying, which is not worth waiting out an outage for. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(() => {}), sleep(FAREWELL_MS, undefined, { ref: false })]);
}

function pauseFor({ message, hint }: FixbookError): Pause {
  return new Pause('queue', `${message}\n${hint}`);
}

function notServed({ url }: Envelope): FixbookError {
  return new FixbookError('not-allowed', `No worker allows ${url}.`, { hint: 'Start one whose --allow names it.' });
}

function givenUp(reason = 'no reason given'): FixbookError {
  return new FixbookError('worker-died', `The workers could not finish it: ${reason}`, {
    hint: 'See their logs. One that runs out of memory is the usual cause.',
  });
}
