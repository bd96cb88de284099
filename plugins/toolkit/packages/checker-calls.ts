// How each type checker is called so that it sees one package as that package's own developers do.
import { existsSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import glob from 'fast-glob';
import { argv, setup, type Tool } from '../../../sdk/index.js';
import { configOf, oldestPython, type TypeChecker } from './checker-config.js';
import { contains, type PythonPackage, type Share } from './python-packages.js';

export interface Call {
  readonly tool: string;
  /** Where it runs, from the root. */
  readonly folder: string;
  /** The package that it is for. */
  readonly package: string;
  readonly options: readonly string[];
  readonly targets: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

interface Dialect {
  readonly versionFlag: string;
  /** It refuses to check for a Python before 3.N. */
  readonly oldestMinor: number;
  /** The variable that lists more folders to import from. */
  readonly searchVariable: string;
  /** The option that leaves a folder out, if it has one. */
  readonly excluding?: (folder: string) => string;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const DIALECTS: Record<TypeChecker, Dialect> = {
  ty: {
    versionFlag: '--python-version',
    oldestMinor: 8,
    searchVariable: 'PYTHONPATH',
    excluding: (folder) => `--exclude=./${folder}/`,
  },
  mypy: {
    versionFlag: '--python-version',
    oldestMinor: 10,
    searchVariable: 'MYPYPATH',
    excluding: (folder) => `--exclude=^${escaped(folder)}/`,
  },
  pyright: { versionFlag: '--pythonversion', oldestMinor: 0, searchVariable: 'PYTHONPATH' },
};

const sourceRootOf = ({ folder }: PythonPackage): string =>
  existsSync(join(folder, 'src')) ? join(folder, 'src') : folder;

function isInstalled({ name }: PythonPackage, near: string): boolean {
  const record = `lib/*/site-packages/${glob.escapePath(name.replaceAll('-', '_') || '_')}-*.dist-info`;
  return setup
    .virtualEnvironments(near)
    .some((cwd) => glob.sync(record, { cwd, onlyDirectories: true, caseSensitiveMatch: false }).length > 0);
}

/** The packages that one needs, directly or not, and that its environment lacks. */
function uninstalledNeeds(start: PythonPackage, all: readonly PythonPackage[]): PythonPackage[] {
  const needed = new Set([start]);
  for (const { dependencies } of needed)
    for (const other of all) if (other.name !== '' && dependencies.includes(other.name)) needed.add(other);
  return [...needed].filter((one) => one !== start && !isInstalled(one, start.folder));
}

/** The widest folders, and else the files, that hold a share's files and no package that is checked apart. */
function around(apart: readonly PythonPackage[], { paths, files }: Share): string[] {
  const isClear = (path: string): boolean =>
    paths.some((asked) => contains(asked, path)) && !apart.some((other) => contains(path, other.path));
  const widest = (file: string): string =>
    file
      .split('/')
      .map((_, index, names) => names.slice(0, index + 1).join('/'))
      .find(isClear) ?? file;
  return [...new Set(files.map(widest))];
}

/**
 * A package is checked from the folder that has the checker's config: its own, or else the root. A root config that
 * lists its files speaks for all the packages that use it, in one call.
 */
export function callsOf(
  checker: TypeChecker,
  tool: Tool,
  shares: readonly Share[],
  all: readonly [PythonPackage, ...PythonPackage[]],
  isEverything: boolean,
): Call[] {
  const [root] = all;
  const { versionFlag, oldestMinor, searchVariable, excluding } = DIALECTS[checker];
  const rootHasConfig = tool.isConfigured(root.folder);
  const homeOf = (one: PythonPackage): PythonPackage => (rootHasConfig && !tool.isConfigured(one.folder) ? root : one);
  const isWhole = ({ of, paths }: Share): boolean => paths[0] === of.path;
  const usersOfRoot = all.filter((one) => homeOf(one) === root);
  const isListed = isEverything && configOf(checker, root.folder).namesFiles;

  function callFor(share: Share): Call {
    const { of: one, paths } = share;
    const home = homeOf(one);
    const fromHome = (path: string): string => argv.path(relative(home.path, path) || '.');
    const covered = isListed && one === root ? usersOfRoot : [one];
    const apart = all.filter((other) => !covered.includes(other) && paths.some((path) => contains(path, other.path)));
    const config = configOf(checker, home.folder);
    const oldest =
      all.length === 1 || config.pythonVersion ? '' : oldestPython(one.folder) || oldestPython(root.folder);
    // mypy finds a package's own modules from the files that it is given.
    const ownSource = checker === 'mypy' ? [] : [one];
    const needs = uninstalledNeeds(one, all);
    const searched = needs.length > 0 || home !== one ? [...ownSource, ...needs] : [];
    const searchPath = searched.map((other) => relative(home.folder, sourceRootOf(other)) || '.');
    const isUsual = home === one && isWhole(share) && (excluding || apart.length === 0 || config.namesFiles);
    return {
      tool: checker,
      folder: home.path,
      package: one.path,
      options: [
        ...(oldest ? [versionFlag, `3.${Math.max(Number(oldest.slice(2)), oldestMinor)}`] : []),
        // Another package is judged by its own settings, in its own call.
        ...(all.length > 1 && config.reportsImported && !config.namesFiles ? ['--follow-imports=silent'] : []),
        ...apart.flatMap(({ path }) => excluding?.(relative(home.path, path)) ?? []),
      ],
      targets: isUsual ? [] : (excluding || apart.length === 0 ? paths : around(apart, share)).map(fromHome),
      env:
        searchPath.length > 0
          ? { [searchVariable]: [...searchPath, process.env[searchVariable]].filter(Boolean).join(delimiter) }
          : {},
    };
  }

  const separate = shares.filter(({ of }) => !isListed || !usersOfRoot.includes(of));
  const together = separate.length < shares.length ? [{ of: root, paths: ['.'], files: [] }] : [];
  return [...together, ...separate].map(callFor);
}
