// Tells the errors of Redis that pass from those that waiting cannot mend.
import { FixbookError, systemCode } from '../../../engine/errors/fixbook-error.js';

export const PASSWORD_VARIABLE = 'FIXBOOK_REDIS_PASSWORD';
/** How long a Redis that is there may go on failing in a way that is not listed below. */
const PATIENCE_MS = 60_000;

/** A script's error has other words around the code, so none is anchored. */
const REMEDIES: readonly (readonly [said: RegExp, hint: string])[] = [
  [/\b(NOAUTH|WRONGPASS|DENIED)\b/, `Put its password in ${PASSWORD_VARIABLE}.`],
  [
    /\b(CROSSSLOT|CLUSTERDOWN|MOVED|ASK)\b|cluster mode/,
    'A queue cannot be on a Redis in cluster mode. Use a single server, with `cluster-enabled no`.',
  ],
  [/\b(READONLY|MASTERDOWN)\b/, 'It is a replica. Give the URL of the primary.'],
  [/\bOOM\b/, 'It is out of memory. Raise its `maxmemory`, or delete what else it holds.'],
  [
    /\bNOPERM\b|ACL failure|executing the script can't/,
    'Its user needs the keys and commands of a queue: ACL SETUSER name ~fixbook:* ~bull:fixbook:* +@all -@dangerous +info',
  ],
  [/\bMISCONF\b/, 'It cannot save to its disk, and so takes no writes. Its log says why.'],
  [/\bWRONGTYPE\b/, 'Something else uses the keys fixbook:* or bull:fixbook:*. Give the queue a database of its own.'],
  [/DB index/, 'Correct the number at the end of the URL.'],
  [/unknown command|Redis version/i, 'A queue needs Redis 5 or later, with scripts allowed.'],
  [/certificate/i, "Renew its certificate, or name its authority's in NODE_EXTRA_CA_CERTS."],
];

/** A transaction that Redis discards has the reason in `previousErrors`. */
type RedisError = Error & { previousErrors?: Error[] };

export const reasonOf = (error: RedisError): string =>
  (error.previousErrors?.[0] ?? error).message.replace(/ script: \w+, on @.*/, '') || String(systemCode(error));

const remedyFor = (error: Error): string | undefined => REMEDIES.find(([said]) => said.test(reasonOf(error)))?.[1];

export function unusable(queue: string, cause: Error, otherwise: string): FixbookError {
  const hint = remedyFor(cause) ?? otherwise;
  return new FixbookError('no-queue', `Redis at ${queue} cannot be used: ${reasonOf(cause)}`, { hint, cause });
}

/** What has gone wrong on one connection. An outage is not trouble: commands wait it out, and do not fail. */
export class Trouble {
  readonly #lasting = new AbortController();
  #failingSince: number | undefined;

  /** Aborted, with a `FixbookError`, once there is no use in trying again. */
  readonly signal = this.#lasting.signal;

  constructor(private readonly queue: string) {}

  /** For an error that may be harmless, such as a lost lock. It counts only if it is known to last. */
  saw(error: Error): void {
    if (remedyFor(error)) this.#giveUp(error);
  }

  /** For work that is tried again and again. */
  failed(error: Error): void {
    this.saw(error);
    this.#failingSince ??= Date.now();
    if (Date.now() - this.#failingSince > PATIENCE_MS) this.#giveUp(error);
  }

  succeeded(): void {
    this.#failingSince = undefined;
  }

  #giveUp(error: Error): void {
    this.#lasting.abort(unusable(this.queue, error, 'It has answered so for a minute. Its log may say why.'));
  }
}
