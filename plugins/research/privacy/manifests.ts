import { basename, dirname, join } from 'node:path';
import glob from 'fast-glob';
import { isMap, jsonIn, setup, valueAt } from '../../../sdk/index.js';

const FILES = ['**/{package.json,pyproject.toml,Cargo.toml,go.mod,.npmrc,tsconfig*.json}', '{,src/}*/__init__.py'];
const NOT_THE_PROJECT = ['**/{node_modules,.git,.venv,venv,vendor,target,dist,fixtures}/**'];
const DEPTH = 5;
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const NOT_FROM_A_REGISTRY = /^(?!npm:|catalog:|jsr:)(?:[\w+]+:|.*\/)/;

/** Where each other kind of file names something of the project's own. */
const OWN_NAMES: [file: RegExp, name: RegExp][] = [
  [/\.toml$/, /^\[(?:project|package|tool\.poetry)\]\s*\n(?:(?!\[).*\r?\n)*?name\s*=\s*["']([^"']+)/gm],
  [/go\.mod$/, /^module\s+(?:\S+\/)?(?!v\d+\s)([^\s/]+)/gm],
  [/\.npmrc$/, /^(@[\w.-]+):registry/gm],
  [/tsconfig[^/]*\.json$/, /"(@[\w.-]+\/)[^"]*"\s*:\s*\[/g],
];

export interface Packages {
  /** The project's packages, those that it gets from no registry, its scopes and its path aliases. */
  readonly own: string[];
  readonly dependencies: string[];
}

export async function packagesIn(top: string): Promise<Packages> {
  const packages: Packages = { own: [], dependencies: [] };
  const options = { cwd: top, ignore: NOT_THE_PROJECT, deep: DEPTH, followSymbolicLinks: false, suppressErrors: true };
  for (const file of await glob(FILES, options)) {
    const text = setup.textOf(join(top, file));
    if (file.endsWith('__init__.py')) packages.own.push(basename(dirname(file)));
    if (basename(file) === 'package.json') addManifest(text, packages);
    for (const [kind, name] of OWN_NAMES) {
      if (kind.test(file)) packages.own.push(...[...text.matchAll(name)].map((match) => match[1] ?? ''));
    }
  }
  return packages;
}

function addManifest(text: string, { own, dependencies }: Packages): void {
  // A manifest that is broken, as it may be in a project under repair, still has a name to keep private.
  const manifest = jsonIn(text) ?? { name: /"name"\s*:\s*"([^"]+)"/.exec(text)?.[1] ?? null };
  const name = valueAt(manifest, 'name');
  if (typeof name === 'string') own.push(name, name.split('/')[0] ?? '');
  for (const field of DEPENDENCY_FIELDS) {
    const listed = valueAt(manifest, field);
    for (const [dependency, version] of Object.entries(isMap(listed) ? listed : {})) {
      (NOT_FROM_A_REGISTRY.test(String(version)) ? own : dependencies).push(dependency);
    }
  }
}
