// What travels between a batch and its workers.
import { gunzipSync, gzipSync } from 'node:zlib';
import { outputOf } from '../../../engine/actions/fields.js';
import type { JsonMap } from '../../../engine/data/json.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import type { Budget } from '../../../engine/run/budget.js';
import { validated } from '../../../engine/schema/validate.js';
import type { Parcel } from '../../../plugins/recipe/library/parcels.js';
import type { Recording } from '../../runs/recording.js';
import type { WorkspacePolicy } from '../schemas.js';
import type { Finished } from '../work-on-item.js';

const FORMAT = 1;
const MOST_BYTES = 64 * 2 ** 20;

/** A BullMQ job's data. A worker decides by the envelope alone whether to open the rest. */
export interface Envelope {
  readonly batch: string;
  readonly label: string;
  readonly url: string;
  readonly order: string;
}

/** All that a worker needs besides the repository, its own agent and its own keys. */
export interface Order {
  readonly base: string;
  /** The commits up to `base` that the remote lacks, as a git pack in base64. */
  readonly commits: string | null;
  readonly folder: string;
  /** Uncommitted inputs, as base64 by path. */
  readonly files: Readonly<Record<string, string>>;
  readonly config: JsonMap;
  readonly playbook: Recording;
  readonly inputs: JsonMap;
  readonly subject: string;
  readonly workspace: WorkspacePolicy;
  readonly author: { readonly name: string; readonly email: string };
  readonly budget: Budget;
  /** The batch's recipes, and what their records call this repository. An older batch sends none, and takes none back. */
  readonly recipes?: { readonly project: string; readonly parcels: readonly Parcel[] };
}

export interface Reply {
  readonly worker: string;
  readonly finished: Finished;
  /** From the order's base up to the result's commit, as a git pack in base64. */
  readonly commits: string | null;
  /** What the run learned, and how the recipes that it tried fared. */
  readonly recipes?: readonly Parcel[];
}

const text = { type: 'string' } as const;
const orNull = <Schema>(schema: Schema) => ({ anyOf: [schema, { type: 'null' }] }) as const;
/** The id becomes a folder's name, and the commit an argument of git. */
const replySchema = outputOf({
  worker: text,
  commits: orNull(text),
  finished: outputOf({
    outcome: text,
    exit: { type: 'integer' },
    message: text,
    outputs: { type: 'object' },
    commit: orNull({ ...text, pattern: '^[0-9a-f]{40,64}$' }),
    refusal: orNull(text),
    left_out: { type: 'array', items: text },
    ignored: { type: 'object', additionalProperties: text },
    run: orNull(
      outputOf({
        id: { ...text, pattern: '^[0-9a-f]{8}$' },
        started: text,
        playbook: text,
        journal: text,
        changes: { type: 'object' },
      }),
    ),
  }),
});

export function seal(message: Order | Reply): string {
  const json = JSON.stringify({ format: FORMAT, ...message });
  if (json.length <= MOST_BYTES) return gzipSync(json).toString('base64');
  const fault = `${Math.ceil(json.length / 2 ** 20)} MiB would go through the queue, and the limit is 64.`;
  throw new FixbookError('too-large', fault, {
    hint: 'Push the commits that the batch starts from, and keep large files out of its inputs and results.',
  });
}

export function openOrder(sealed: string): Order {
  return open(sealed) as Order;
}

export function openReply(sealed: string): Reply {
  // Recipes are checked as they are unpacked, and a bad one must not cost the result.
  const { recipes, ...reply } = open(sealed) as Reply;
  return { ...validated(replySchema, reply, 'bad-reply', "The worker's reply will not do"), recipes };
}

function open(sealed: string): unknown {
  const json = gunzipSync(Buffer.from(sealed, 'base64'), { maxOutputLength: 4 * MOST_BYTES }).toString();
  const { format, ...message } = JSON.parse(json);
  if (format === FORMAT) return message;
  const fault = `The queue holds a message in format ${format}, and this fixbook reads ${FORMAT}.`;
  throw new FixbookError('bad-format', fault, {
    hint: 'Run the same version of fixbook on the workers and where the batch is started.',
  });
}
