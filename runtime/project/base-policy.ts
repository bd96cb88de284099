// Where a project's config, overrides and plugins are as the base of a change has them.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { Problems } from '../../engine/errors/problem.js';
import { unlessItFails } from '../../engine/errors/unless-it-fails.js';
import { child, itemsOf } from '../../engine/source/located.js';
import { createExec, newMark } from '../../host/exec.js';
import { CACHE_FOLDER } from '../../plugins/check/measure/run-job.js';
import { installedPackage } from '../../sdk/setup/locate-tool.js';
import { contains, isFile } from '../../workspace/files/path-guard.js';
import { isRecord, toText } from '../../workspace/git/byte-path.js';
import { exportCommit } from '../../workspace/git/history/export-commit.js';
import { type BaseChoice, findBase, pathsDifferingFrom, repositoryOf } from '../../workspace/git/history/find-base.js';
import { linkDependencies } from '../../workspace/git/private-tree/link-dependencies.js';
import { type Repository, WorkTree } from '../../workspace/git/work-tree.js';
import type { Layer } from './layers/layer.js';
import { readLayers } from './layers/read-layers.js';

const DECLARING = ['package.json', 'package-lock.json', 'npm-shrinkwrap.json', 'pnpm-*.yaml', 'yarn.lock', 'bun.lock'];

export class BasePolicy {
  private constructor(
    private readonly root: string,
    private readonly repository: Repository,
    private readonly commit: string,
  ) {}

  static async of(root: string, choice: BaseChoice): Promise<BasePolicy> {
    const repository = repositoryOf(new WorkTree({ root, exec: createExec(root, newMark()) }));
    return new BasePolicy(root, repository, await findBase(repository.git, choice));
  }

  /** The folder whose `.fixbook` is the base's: the project itself where the change has left that alone. Null for none. */
  async folder(): Promise<string | null> {
    const { root, repository, commit } = this;
    const own = await repository.git.in(root).list(['ls-tree', '-r', '-z', '--name-only', commit, '--', '.fixbook']);
    if (own.every(isRecord)) return null;
    const layers = unlessItFails(() => readLayers(root, new Problems()));
    const folder = !layers || (await this.differsAt(placesOf(layers, root))) ? await this.exported() : root;
    await this.#refuseOtherPackages(folder === root && layers ? layers : readLayers(folder, new Problems()));
    return folder;
  }

  /** Whether the change has touched any of these files or folders. Even an ignored file counts. */
  async differsAt(places: readonly string[]): Promise<boolean> {
    const { git, top } = this.repository;
    const paths = places.filter((place) => contains(top, place) && !place.includes('/node_modules/'));
    if (paths.length === 0) return false;
    const pathspecs = paths.map((path) => `:(literal)${relative(top, path) || '.'}`);
    const others = ['ls-files', '-z', '--others', '--directory', '--exclude=node_modules', '--', ...pathspecs];
    const touched = (await Promise.all([pathsDifferingFrom(git, this.commit), git.list(others)])).flat();
    return touched.some((path) => !isRecord(path) && paths.some((place) => contains(place, join(top, toText(path)))));
  }

  /** All of the base is written out, since a plugin may import any of it. */
  async exported(): Promise<string> {
    const { top, gitDirectory, git } = this.repository;
    const home = join(gitDirectory, 'fixbook', CACHE_FOLDER, 'policies');
    const [folder, project] = [join(home, this.commit), relative(top, this.root)];
    if (!existsSync(folder)) {
      mkdirSync(home, { recursive: true });
      const draft = mkdtempSync(join(home, 'draft-'));
      await exportCommit(git, this.commit, { folder: join(draft, 'files'), index: join(draft, 'index') });
      // Another run may have been quicker.
      unlessItFails(() => renameSync(join(draft, 'files'), folder));
      rmSync(draft, { recursive: true, force: true });
    }
    linkDependencies(top, folder, project, []);
    return join(folder, project);
  }

  /** What is installed is the change's, so a policy that comes from a package is the base's only while it is the same one. */
  async #refuseOtherPackages(layers: readonly Layer[]): Promise<void> {
    const named = layers.flatMap(({ config }) => {
      const extended = child(config, 'extends');
      return [extended ?? [], itemsOf(extended), itemsOf(child(config, 'plugins'))].flat();
    });
    for (const { value } of named) {
      const name = typeof value === 'string' ? /^(?:@[\w.-]+\/)?\w[\w.-]*/.exec(value)?.[0] : undefined;
      if (!name || !installedPackage(name, this.root)) continue;
      const search = ['diff', '--name-only', '-z', `-G(^|["' /])${name.replaceAll('.', '\\.')}["'@/:]`, this.commit];
      const [file] = await this.repository.git.list([...search, '--', ...DECLARING.map((one) => `*${one}`)]);
      if (file === undefined) continue;
      const message = `This change gives ${name} another version, in ${toText(file)}, and the policy that judges it comes from there.`;
      throw new FixbookError('changed-policy', message, { hint: 'Have a person review it, in a change of its own.' });
    }
  }
}

/** The first file on the way to a changed one is itself unchanged, so these are enough to notice any. */
function placesOf(layers: readonly Layer[], root: string): string[] {
  const ofLayers = layers.flatMap(({ home, config, configFile, playbooks }) => {
    const plugins = itemsOf(child(config, 'plugins')).map(({ value }) => resolve(home, String(value)));
    return [
      contains(home, root) ? [] : home,
      configFile ?? [],
      playbooks ?? [],
      plugins.filter(isFile).map(dirname),
    ].flat();
  });
  return [join(root, '.fixbook'), ...ofLayers];
}
