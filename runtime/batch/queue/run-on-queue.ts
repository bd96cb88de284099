import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Pause } from '../../../engine/actions/pause.js';
import type { Json, JsonMap } from '../../../engine/data/json.js';
import { Secrets } from '../../../engine/data/secrets.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { glob } from '../../../engine/expressions/text-functions.js';
import { type Parcel, packAll, unpack } from '../../../plugins/recipe/library/parcels.js';
import type { Batch } from '../batch.js';
import type { Round } from '../round.js';
import type { Attempt } from '../schemas.js';
import type { Finished } from '../work-on-item.js';
import { packCommits, unpackCommits } from './commit-packs.js';
import { Dispatcher } from './dispatcher.js';
import { type Order, openReply, type Reply, seal } from './messages.js';

/** It may hold keys, and a worker is sent only the sections that are about the repository. */
const CONFIG = '**/.fixbook/config.{yaml,yml}';

const dispatchers = new WeakMap<Batch, Dispatcher>();
const recipesAtStart = new WeakMap<Batch, Parcel[]>();
/** Every item of a batch begins at the same moment, and they should reach the queue in their order. */
const writing = pLimit(1);

type Keep = (finished: Finished, worker: string) => Promise<Attempt>;

/** Has a worker run the item, and gives `keep` the result once its commits are in the repository. */
export async function runOnQueue(queue: string, round: Round, subject: string, keep: Keep): Promise<Attempt> {
  const { batch, repository, item } = round;
  const dispatcher = dispatchers.get(batch) ?? new Dispatcher(queue, batch.context);
  dispatchers.set(batch, dispatcher);
  const order = seal(await writing(() => orderFor(round, subject)));
  const envelope = { batch: batch.id, label: item.label, url: repository.record.url, order };
  for (let { pauses = 0 } = round.record; ; pauses += 1) {
    const id = `${batch.id}-${round.key}-${pauses}`;
    const sealed = await dispatcher.request(id, envelope, ({ doing, worker }) => batch.show(item, doing, worker));
    const { finished, worker, commits, recipes } = openReply(sealed);
    keepRecipes(recipes, round);
    if (finished.outcome !== 'paused' || finished.outputs.reason !== 'budget') {
      await unpackCommits(repository.git, commits);
      const attempt = await keep(finished, worker);
      dispatcher.release(id);
      return attempt;
    }
    round.note({ pauses: pauses + 1 });
    dispatcher.release(id);
    try {
      // It may have been raised since the job was sent, and the item is then sent again.
      batch.context.spending.require(['usd', 'agent_calls'], batch.id);
    } catch (error) {
      if (error instanceof Pause) dispatcher.pause(error);
      throw error;
    }
  }
}

function keepRecipes(parcels: Reply['recipes'], { batch, repository, item }: Round): void {
  try {
    unpack(parcels as unknown as Json, batch.recipesFor(repository));
  } catch (error) {
    batch.context.notify(`What ${item.label} learned could not be kept: ${(error as Error).message}`);
  }
}

async function orderFor({ batch, repository, item, record: { base } }: Round, subject: string): Promise<Order> {
  const { git, carried, record } = repository;
  const superseded = await repository.changedBy(base);
  const files = record.travelling
    .filter((path) => !superseded.has(path) && !glob(path, CONFIG))
    .filter((path) => statSync(join(carried.directory, path), { throwIfNoEntry: false })?.isFile())
    .map((path): [string, Buffer] => [path, readFileSync(join(carried.directory, path))]);
  const { playbook, workspace } = batch.plan;
  const config = batch.configFor(repository);
  refuseSecrets([
    ["The item's inputs", JSON.stringify(item.inputs)],
    ["The config's checks, policy or tracker", JSON.stringify([config, workspace])],
    ...Object.entries(playbook.sources.texts),
    ...files.map(([path, content]): [string, string] => [path, content.toString()]),
  ]);

  const places = batch.recipesFor(repository);
  const parcels = recipesAtStart.get(batch) ?? packAll(places);
  recipesAtStart.set(batch, parcels);

  const pushed = await git.text(['for-each-ref', '--format=%(objectname)', 'refs/remotes/origin']);
  const [, name = '', email = ''] = /^(.*) <(.*)>/.exec(await git.text(['var', 'GIT_AUTHOR_IDENT'])) ?? [];
  return {
    base,
    commits: record.url === record.top ? null : await packCommits(git, base, pushed.split('\n').filter(Boolean)),
    folder: record.folder,
    files: Object.fromEntries(files.map(([path, content]) => [path, content.toString('base64')])),
    config,
    playbook,
    inputs: item.inputs as JsonMap,
    subject,
    workspace,
    author: { name, email },
    budget: batch.context.spending.budget,
    recipes: { project: places.project, parcels },
  };
}

function refuseSecrets(parts: readonly [name: string, text: string][]): void {
  const secrets = new Secrets();
  const [name] = parts.find(([, text]) => secrets.hide(text) !== text) ?? [];
  if (name === undefined) return;
  throw new FixbookError('secret-in-job', `${name} would take a secret into the queue, so the job was not sent.`, {
    hint: 'Take it out, and give it to the workers in their own environment.',
  });
}
