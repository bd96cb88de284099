// A worker's side of one job: clone, run, commit.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Exec } from '../../../engine/actions/exec.js';
import { Pause } from '../../../engine/actions/pause.js';
import type { Json } from '../../../engine/data/json.js';
import { Secrets } from '../../../engine/data/secrets.js';
import { FixbookError } from '../../../engine/errors/fixbook-error.js';
import { slug } from '../../../engine/expressions/text-functions.js';
import { type Parcel, packRun, unpackInto } from '../../../plugins/recipe/library/parcels.js';
import type { RecipePlaces } from '../../../plugins/recipe/library/places.js';
import { pathInside } from '../../../workspace/files/path-guard.js';
import { Git } from '../../../workspace/git/git-command.js';
import { withoutHooks } from '../../../workspace/git/private-tree/repository.js';
import type { Project } from '../../project/project.js';
import { recipeFoldersOf, recipePlacesOf } from '../../project/recipe-places.js';
import { loadRecording } from '../../runs/recording.js';
import { movedTo } from '../item-playbook.js';
import { endingOf, type Finished, finish, leftUndone, runOrResume, type Supervision } from '../work-on-item.js';
import { CarriedFiles } from '../workspace/carried-files.js';
import type { Workspace } from '../workspace/commit-result.js';
import { borrowFrom, install, prepare } from '../workspace/furnish.js';
import { packCommits, unpackCommits } from './commit-packs.js';
import type { Order, Reply } from './messages.js';

const NEEDS_A_PERSON = ['manual', 'approval', 'question'];

export interface Bench extends Omit<Supervision, 'budget'> {
  /** The worker's own config and plugins. */
  readonly project: Project;
  readonly agent: string | null;
  /** An empty folder. */
  readonly directory: string;
  readonly exec: Exec;
  /** What the batch's jobs have learned so far. */
  readonly recipes: { shared(): Promise<Json[]>; share(parcels: readonly Parcel[]): Promise<void> };
}

/** Throws a `Pause` when the run stopped for a reason that is this worker's own, or the budget's. */
export async function fillOrder(url: string, order: Order, bench: Bench): Promise<Omit<Reply, 'worker'>> {
  const loaded = loadRecording(order.playbook, bench.project);
  const workspace = await checkOut(url, order, bench);
  const recipes = await recipesFor(order, bench);
  const playbook = movedTo(loaded, join(workspace.top, workspace.folder), order.config, () => recipes);
  const result = await runOrResume(workspace, { ...bench, budget: order.budget, playbook, inputs: order.inputs });
  const learned = packRun(recipePlacesOf(playbook.project), result.run ?? '');
  await bench.recipes.share(learned);

  const reason = result.outcome === 'paused' ? String(result.outputs.reason) : null;
  if (reason !== null && !NEEDS_A_PERSON.includes(reason)) throw new Pause(reason, result.message);
  bench.show('committing');
  const ending = reason === null ? endingOf(result) : leftUndone(reason);
  const finished = await finish(workspace, playbook, order.subject, ending);
  await refuseSecrets(workspace, finished);
  const commits = finished.commit && (await packCommits(workspace.git, finished.commit, [order.base]));
  return { finished, commits, recipes: order.recipes && learned };
}

/** They last as long as the job. An example holds code of one batch's repositories, which another batch must not get. */
async function recipesFor({ recipes }: Order, bench: Bench): Promise<RecipePlaces> {
  const arrived = [...((recipes?.parcels ?? []) as unknown as Json[]), ...(await bench.recipes.shared())];
  const places = unpackInto(join(bench.directory, 'recipes'), String(recipes?.project), arrived);
  return { ...places, folders: [...places.folders, ...recipeFoldersOf(bench.project.layers)] };
}

async function checkOut(url: string, order: Order, { directory, exec, show }: Bench): Promise<Workspace> {
  const { base, author, workspace: policy } = order;
  if (!/^[0-9a-f]{40,64}$/.test(base)) throw new FixbookError('bad-job', 'The job names no commit.');
  const top = join(directory, 'clone', slug(basename(url, '.git')) || 'repository');
  const git = Git.forUser(exec, top);
  show('cloning');
  await withoutHooks(git).in(directory).run(['clone', '--quiet', '--no-checkout', '--origin=origin', '--', url, top]);
  await unpackCommits(git, order.commits);
  // A clone has only what the remote's branches and tags lead to.
  if (!(await git.attempt(['cat-file', '-e', base])).ok) await git.run(['fetch', '--quiet', 'origin', base]);
  await withoutHooks(git).run(['checkout', '--quiet', '-B', 'fixbook-item', base]);
  await git.run(['config', '--', 'user.name', author.name]);
  await git.run(['config', '--', 'user.email', author.email]);

  const carried = new CarriedFiles(join(directory, 'inputs'), Object.keys(order.files));
  mkdirSync(carried.directory);
  for (const [path, content] of Object.entries(order.files)) {
    const file = pathInside(carried.directory, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, 'base64');
  }
  carried.copyInto(top, new Set());
  const { folder } = order;
  const root = pathInside(top, folder);
  show('installing');
  const isCheckoutHere = isAbsolute(url) && existsSync(join(url, '.git'));
  await (isCheckoutHere ? borrowFrom(url, git, top, folder, policy) : install(git, top, folder, policy));
  await prepare(git, root, policy);
  return { git, top, folder, base, carried, policy };
}

/** The journal hides a worker's keys by itself. Files cannot be changed for that, so they stay behind. */
async function refuseSecrets({ git, base }: Workspace, { commit, ignored, run }: Finished): Promise<void> {
  const patches = Object.values(run?.changes ?? {}).map(({ patch }) => patch);
  const texts = [...Object.values(ignored), ...patches].map((content) => Buffer.from(content, 'base64').toString());
  if (commit) texts.push(await git.text(['log', '--patch', '--text', '--no-ext-diff', `${base}..${commit}`]));
  const secrets = new Secrets();
  const variable = texts.map((text) => secrets.variableIn(text)).find(Boolean);
  if (!variable) return;
  throw new FixbookError('secret-in-result', `The result holds the worker's $${variable}, so it was not sent.`, {
    hint: 'Keep the agent and the checks from writing that value to a file.',
  });
}
