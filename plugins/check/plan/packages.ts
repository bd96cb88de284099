// The packages of a project, from the manifests of npm, pnpm, yarn, bun, nx, uv, Go and Cargo.
import { basename, dirname, join, resolve } from 'node:path';
import glob from 'fast-glob';
import { parse as parseYaml } from 'yaml';
import {
  groupBy,
  isMap,
  type Json,
  jsonIn,
  keysIn,
  type Package,
  parsing,
  setup,
  textAt,
  textsIn,
  valueAt,
} from '../../../sdk/index.js';

export const DEPENDENCY_SECTIONS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const MANIFESTS = { javascript: 'package.json', python: 'pyproject.toml', go: 'go.mod', rust: 'Cargo.toml' } as const;

export function yamlOf(path: string): Json | undefined {
  return parsing.unlessItFails(() => parseYaml(setup.textOf(path), { merge: true, logLevel: 'error' }));
}

function foldersWith(manifest: string, patterns: readonly string[], root: string): string[] {
  // Without a leading ./, fast-glob fails on a folder called `constructor`.
  const within = patterns.map((pattern) => pattern.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''));
  return glob
    .sync(
      within.map((pattern) => `${pattern.startsWith('!') ? '' : './'}${pattern}/${manifest}`),
      { cwd: root, ignore: ['**/node_modules/**'], suppressErrors: true, followSymbolicLinks: false },
    )
    .map((file) => resolve(root, dirname(file)))
    .filter((folder) => folder !== root)
    .sort();
}

function workspacePatterns(root: string): string[] {
  const declared = valueAt(setup.manifestIn(root), 'workspaces');
  return [
    valueAt(yamlOf(join(root, 'pnpm-workspace.yaml')), 'packages') ?? (isMap(declared) ? declared.packages : declared),
    valueAt(jsonIn(setup.textOf(join(root, 'lerna.json'))), 'packages'),
  ].flatMap(textsIn);
}

/** The top of the JavaScript workspace that a folder is in, or else the folder. */
export function workspaceRootOf(folder: string): string {
  const isTop = (one: string): boolean => workspacePatterns(one).length > 0 || setup.hasAny(one, ['nx.json']);
  return setup.foldersUpToRepository(folder).find(isTop) ?? folder;
}

export function javascriptPackage(folder: string): Package {
  const project = jsonIn(setup.textOf(join(folder, 'project.json')));
  return {
    name: textAt(setup.manifestIn(folder), 'name') || textAt(project, 'name') || basename(folder),
    folder,
    language: 'javascript',
    dependencies: [
      ...DEPENDENCY_SECTIONS.flatMap((section) => setup.manifestKeys(folder, section)),
      ...textsIn(valueAt(project, 'implicitDependencies')),
    ],
    standsAlone: false,
  };
}

/** The members of the JavaScript workspace whose top this is. */
export function workspacePackages(root: string): Package[] {
  const projects = setup.hasAny(root, ['nx.json'])
    ? foldersWith('project.json', ['*', '*/*', '*/*/*', '!dist/**'], root)
    : [];
  return [...new Set([...foldersWith('package.json', workspacePatterns(root), root), ...projects])].map(
    javascriptPackage,
  );
}

function otherPackage(language: Package['language'], folder: string, standsAlone: boolean): Package {
  const manifest = language === 'go' ? undefined : setup.tomlOf(join(folder, MANIFESTS[language]));
  if (language === 'python') {
    const requirements = textsIn(valueAt(manifest, 'project', 'dependencies'));
    const dependencies = requirements.map((line) => setup.pythonName(/^[\w.-]*/.exec(line)?.[0] ?? ''));
    return { name: setup.pythonName(textAt(manifest, 'project', 'name')), folder, language, dependencies, standsAlone };
  }
  if (language === 'rust') {
    const dependencies = ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap((key) =>
      keysIn(valueAt(manifest, key)),
    );
    return { name: textAt(manifest, 'package', 'name'), folder, language, dependencies, standsAlone };
  }
  const module = setup.textOf(join(folder, 'go.mod'));
  const dependencies = Array.from(module.matchAll(/(\S+) v\d/g), ([, name = '']) => name);
  return { name: /^module +(\S+)/m.exec(module)?.[1] ?? '', folder, language, dependencies, standsAlone };
}

function declaredMembers(root: string, language: Package['language']): Package[] {
  if (language === 'javascript') return workspacePackages(root);
  if (language === 'go') {
    const lists = setup
      .textOf(join(root, 'go.work'))
      .replace(/\/\/.*/g, '')
      .matchAll(/^use\s*(?:\(([^)]*)|(\S+))/gm);
    const used = [...lists]
      .flatMap(([, several, one]) => (several ?? one ?? '').match(/[^\s"]+/g) ?? [])
      .filter((path) => !/^\.$|^\.\./.test(path));
    return foldersWith('go.mod', used, root).map((folder) => otherPackage(language, folder, true));
  }
  const workspace = valueAt(
    setup.tomlOf(join(root, MANIFESTS[language])),
    ...(language === 'python' ? ['tool', 'uv'] : []),
    'workspace',
  );
  const excluded = textsIn(valueAt(workspace, 'exclude')).map((pattern) => `!${pattern}`);
  return foldersWith(MANIFESTS[language], [...textsIn(valueAt(workspace, 'members')), ...excluded], root).map(
    (folder) => otherPackage(language, folder, false),
  );
}

/** A project's packages below its root: the members of its workspaces, or else folders such as `web/` with a manifest. */
export function packagesOf(root: string): Package[] {
  return (Object.keys(MANIFESTS) as Package['language'][]).flatMap((language) => {
    const members = declaredMembers(root, language);
    // A tool at the root of a Python or Rust project looks into the folders below. Go and npm stop at another manifest.
    if (members.length > 0 || (['python', 'rust'].includes(language) && setup.hasAny(root, [MANIFESTS[language]])))
      return members;
    const nested = foldersWith(MANIFESTS[language], ['*', '*/*', '!{dist,build,out,target,venv}/**'], root);
    const outermost = nested.filter((folder) => language === 'go' || !nested.includes(dirname(folder)));
    return outermost.flatMap((folder) => [
      language === 'javascript'
        ? { ...javascriptPackage(folder), standsAlone: true }
        : otherPackage(language, folder, true),
      ...declaredMembers(folder, language),
    ]);
  });
}

const indexes = new WeakMap<readonly Package[], Map<string, Package[]>>();

export function packagesNamed(all: readonly Package[], names: readonly string[]): Package[] {
  const index = indexes.get(all) ?? groupBy(all, ({ name }) => name);
  indexes.set(all, index);
  return names.flatMap((name) => index.get(name) ?? []);
}

/** Those of `all` that a package depends on, directly or not. Each comes after its own dependencies. */
export function dependenciesAmong(all: readonly Package[], start: Package): Package[] {
  const [seen, found] = [new Set([start.folder]), [] as Package[]];
  function visit({ dependencies }: Package): void {
    for (const other of packagesNamed(all, dependencies)) {
      if (seen.has(other.folder)) continue;
      seen.add(other.folder);
      visit(other);
      found.push(other);
    }
  }
  visit(start);
  return found;
}

/** The innermost of the packages that holds a path. */
export function packageHolding(packages: readonly Package[], path: string): Package | undefined {
  return packages
    .filter(({ folder }) => `${path}/`.startsWith(`${folder}/`))
    .sort((a, b) => b.folder.length - a.folder.length)[0];
}
