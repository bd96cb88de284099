// The Python packages of a project, and which of them a review of some paths concerns.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import glob from 'fast-glob';
import { type ActionContext, groupBy, type Package, type Survey, setup, textsIn, valueAt } from '../../../sdk/index.js';

export interface PythonPackage extends Pick<Package, 'name' | 'folder' | 'dependencies'> {
  /** From the project's root, which is itself `.`. */
  readonly path: string;
}

export interface Share {
  readonly of: PythonPackage;
  /** What is asked for in it, from the project's root. Its own path stands for all of it. */
  readonly paths: readonly string[];
  /** Its Python files among those, without the files of packages inside it. */
  readonly files: readonly string[];
}

export const contains = (folder: string, path: string): boolean =>
  folder === '.' || `${path}/`.startsWith(`${folder}/`);

/** Only its build knows them, so it may need any other member. */
const hasDynamicDependencies = (folder: string): boolean =>
  textsIn(valueAt(setup.tomlOf(join(folder, 'pyproject.toml')), 'project', 'dynamic')).includes('dependencies');

/** The root, then the members of its uv workspace or, where it is no package itself, the packages below it. */
export function pythonPackages(root: string, survey: Survey): [PythonPackage, ...PythonPackage[]] {
  const isWorkspace = valueAt(setup.tomlOf(join(root, 'pyproject.toml')), 'tool', 'uv', 'workspace') !== undefined;
  const isAlone = !isWorkspace && setup.hasAny(root, ['pyproject.toml', 'setup.py']);
  const members = isAlone ? [] : survey.packagesIn(root).filter(({ language }) => language === 'python');
  const names = members.map(({ name }) => name);
  return [
    { name: '', folder: root, path: '.', dependencies: names },
    ...members.map((member) => ({
      ...member,
      path: relative(root, member.folder),
      ...(hasDynamicDependencies(member.folder) && { dependencies: names }),
    })),
  ];
}

/** Paths from the root, which may be reached through a link. Null when one is missing or outside the project. */
export function pathsFromRoot(root: string, paths: readonly string[]): string[] | null {
  const found = paths.flatMap(
    (path) =>
      [root, realpathSync(root)]
        .map((base) => relative(base, resolve(base, path)) || '.')
        .find((one) => !contains('..', one) && existsSync(join(root, one))) ?? [],
  );
  return found.length === paths.length ? found : null;
}

async function pythonFiles({ root, exec }: ActionContext): Promise<string[]> {
  const kinds = ['*.py', '*.pyi', '*.ipynb'];
  const listed = await exec(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', ...kinds], {
    cwd: root,
  });
  const files = listed.ok
    ? listed.stdout.split('\0').filter((file) => file !== '' && existsSync(join(root, file)))
    : await glob(
        kinds.map((kind) => `./**/${kind}`),
        { cwd: root, ignore: ['**/{node_modules,site-packages}/**'], suppressErrors: true, followSymbolicLinks: false },
      );
  // The checkers look into none of these unless they are told to.
  return files
    .map((file) => file.replace(/^\.\//, ''))
    .filter((file) => !/(^|\/)(\.[^/]+|node_modules|site-packages|venv)\//.test(file));
}

/** Divides some paths, or with none the project, among the packages. One with no Python file there gets no share. */
export async function sharesOf(
  packages: readonly PythonPackage[],
  paths: readonly string[],
  context: ActionContext,
): Promise<Share[]> {
  const innermostFirst = packages.toSorted((a, b) => b.folder.length - a.folder.length);
  const holderOf = (path: string): PythonPackage | undefined => innermostFirst.find((one) => contains(one.path, path));
  const asked = paths.length > 0 ? paths : ['.'];
  const named = asked.filter((path) => !statSync(join(context.root, path)).isDirectory());
  const listed = named.length === asked.length ? [] : await pythonFiles(context);
  const files = [
    ...named.filter((file) => /\.(pyi?|ipynb)$|(^|\/)[^./]+$/.test(file)),
    ...listed.filter((file) => asked.some((path) => contains(path, file))),
  ];
  const byHolder = groupBy(files, (file) => holderOf(file)?.path ?? '.');
  return packages.flatMap((one) => {
    const own = byHolder.get(one.path) ?? [];
    const inside = asked.some((path) => contains(path, one.path))
      ? [one.path]
      : asked.filter((path) => holderOf(path) === one && own.some((file) => contains(path, file)));
    return own.length > 0 ? { of: one, paths: inside, files: own } : [];
  });
}
