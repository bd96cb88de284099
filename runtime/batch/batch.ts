import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { ActionContext } from '../../engine/actions/action-context.js';
import type { JsonMap } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { defaultPolicy } from '../../engine/playbook/policy.js';
import { launchers } from '../../host/launchers.js';
import { placesFor, type RecipePlaces } from '../../plugins/recipe/library/places.js';
import { Git } from '../../workspace/git/git-command.js';
import type { LoadedPlaybook } from '../load-playbook.js';
import { policyWith, withChanges } from '../project/policy-overrides.js';
import type { Project } from '../project/project.js';
import { recipeFoldersOf } from '../project/recipe-places.js';
import { type PackedRun, unpack } from '../runs/archive.js';
import { loadRecording } from '../runs/recording.js';
import { RunStore, type StoredRun } from '../runs/run-store.js';
import { announce } from './activity.js';
import { BatchFiles, type LandingRecord, type Plan } from './batch-files.js';
import { BatchRepository } from './batch-repository.js';
import { mergePolicies, movedTo, ownConfigOf } from './item-playbook.js';
import { keyOf, openRepository, type Source } from './open-repository.js';
import { purseOf } from './purse.js';
import type { Item } from './schemas.js';
import type { Supervision } from './work-on-item.js';
import { CarriedFiles } from './workspace/carried-files.js';

type Role = 'playbook' | 'verifier';

/** With a queue, every item begins at once. */
const CLONES_AT_ONCE = 8;

/** One for each time that a batch is started or resumed. */
const batches = new WeakMap<ActionContext['spending'], Promise<Batch>>();

export const projectOf = ({ project, root }: ActionContext): Promise<Project> => (project as Project).openAt(root);

/** What the steps of one batch share in this process. */
export class Batch {
  readonly id: string;
  readonly files: BatchFiles;
  readonly plan: Plan;
  readonly #run: StoredRun;
  readonly #loaded: Partial<Record<Role, LoadedPlaybook>> = {};
  readonly #repositories = new Map<string, Promise<BatchRepository>>();
  readonly #opening = pLimit(CLONES_AT_ONCE);
  readonly #landed: Set<number | undefined>;

  static of(context: ActionContext): Promise<Batch> {
    const open = async (): Promise<Batch> => new Batch(context, await projectOf(context));
    const batch = batches.get(context.spending) ?? open();
    batches.set(context.spending, batch);
    return batch;
  }

  private constructor(
    readonly context: ActionContext,
    private readonly project: Project,
  ) {
    this.id = context.runId;
    this.files = new BatchFiles(context);
    const plan = this.files.read('plan');
    if (!plan) throw new FixbookError('no-batch', 'No batch is open.', { hint: 'Do batch.open first.' });
    this.plan = plan;
    this.#run = new RunStore(context.root).find(this.id);
    this.#landed = new Set(this.files.keys('landing').map((key) => this.files.read('landing', key)?.number));
    setMaxListeners(0, context.signal);
    launchers.inUse = true;
  }

  /** Opened when an item first needs it, so that one that cannot be opened fails only its own items. */
  repositoryOf(source: Source): Promise<BatchRepository> {
    const key = keyOf(source);
    const opened = this.#repositories.get(key) ?? this.#opening(() => this.#open(source, key));
    this.#repositories.set(key, opened);
    return opened;
  }

  /** Those that have been opened, in this process or an earlier one. */
  repositories(): Promise<BatchRepository[]> {
    const records = this.files.keys('repository').flatMap((key) => this.files.read('repository', key) ?? []);
    return Promise.all(records.map(({ repo }) => this.repositoryOf({ repo, ref: null })));
  }

  /** The checks, policy and tracker that hold in a repository. */
  configFor({ record: { config } }: BatchRepository): JsonMap {
    const ofBatch = policyWith(this.project, this.#playbook('playbook').playbook, []);
    return { ...config, policy: mergePolicies(ofBatch, config.policy, this.#changes()) };
  }

  /** The whole policy that the batch's playbook has in a repository. */
  policyIn(repository: BatchRepository): JsonMap {
    const { playbook } = this.#playbook('playbook');
    return mergePolicies(defaultPolicy(playbook), (this.configFor(repository).policy as JsonMap)[playbook.name]);
  }

  playbookIn(top: string, repository: BatchRepository, role: Role): LoadedPlaybook {
    const { folder, repo } = repository.record;
    const recipes = () => this.recipesFor(repository);
    return movedTo(this.#playbook(role), join(top, folder), this.configFor(repository), recipes, repo === null);
  }

  /** The batch's own. Their records name the repository, and not the work tree of one item. */
  recipesFor({ record: { top, folder } }: BatchRepository): RecipePlaces {
    return placesFor(join(top, folder), recipeFoldersOf(this.project.layers));
  }

  supervisionOf(item: Item, preface = ''): Supervision {
    const { spending, signal } = this.context;
    const show = (doing: string): void => this.show(item, `${preface}${doing}`);
    return { budget: spending.budget, purse: purseOf(this.context), signal, show };
  }

  archive(run: PackedRun, role: Role, { label }: Item, { record }: BatchRepository): void {
    unpack(run, this.plan[role].sources, this.#run, { item: label, folder: record.folder });
  }

  /** The results among a result branch's commits, oldest first. */
  landingsOf({ key }: BatchRepository, commits: readonly string[]): LandingRecord[] {
    return commits.flatMap((commit) => this.files.read('landing', `${key}-${commit}`) ?? []).reverse();
  }

  noteLanding({ key }: BatchRepository, commit: string, record: LandingRecord): void {
    this.files.write('landing', `${key}-${commit}`, record);
    this.#landed.add(record.number);
  }

  show({ number, label }: Item, doing: string | null, worker?: string): void {
    announce({ number, label, doing, worker, landed: this.#landed.size, total: this.plan.total });
  }

  /** The policy that the batch lays over every config. */
  #changes(): JsonMap {
    const { overrule, set } = this.plan;
    return mergePolicies(overrule, withChanges({}, this.#playbook('playbook').playbook, set));
  }

  #playbook(role: Role): LoadedPlaybook {
    this.#loaded[role] ??= loadRecording(this.plan[role], this.project);
    return this.#loaded[role];
  }

  async #open(source: Source, key: string): Promise<BatchRepository> {
    const { files, plan, context } = this;
    const inputs = join(files.directory, 'inputs', key);
    const known = files.read('repository', key);
    const configAt = (root: string): JsonMap => ownConfigOf(root, this.#playbook('playbook'), this.#changes());
    const record = known ?? (await openRepository(source, inputs, plan, configAt, context));
    if (!known) files.write('repository', key, record);
    const git = Git.forUser(context.exec, record.top);
    const carried = new CarriedFiles(inputs, record.carried);
    const repository = new BatchRepository(key, record, git, carried, plan.workspace, this.id);
    if (known) repository.clearLocks();
    return repository;
  }
}
