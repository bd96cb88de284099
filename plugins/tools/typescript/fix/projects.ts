import { readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type TypeScript from 'typescript';
import { setup } from '../../../../sdk/index.js';
import { ts } from './compiler.js';

export interface Project {
  readonly config: TypeScript.ParsedCommandLine;
  /** Those of the given files that are fixed under this config. */
  readonly paths: string[];
}

/** Finds each file's tsconfig. A project comes after those that it refers to. */
export function findProjects(root: string, paths: readonly string[]): Project[] {
  const projects = new Map<string, Project & { readonly members: ReadonlySet<string> }>();
  const seen = new Set<string>();
  const load = (configPath: string): void => {
    if (seen.has(configPath)) return;
    seen.add(configPath);
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => {} };
    const config = ts.getParsedCommandLineOfConfigFile(configPath, undefined, host);
    if (!config) return;
    for (const reference of config.projectReferences ?? []) load(ts.resolveProjectReferencePath(reference));
    projects.set(configPath, { config, paths: [], members: new Set(config.fileNames) });
  };
  const ownerOf = (path: string): Project | undefined =>
    [...projects.values()].find(({ members }) => members.has(path));

  // What a plain `tsc` checks comes first.
  const main = ts.findConfigFile(root, ts.sys.fileExists);
  if (main) load(main);
  for (const path of paths) {
    const nearby = ownerOf(path) ? [] : configsAbove(path, root);
    for (const configPath of nearby) if (!ownerOf(path)) load(configPath);
    // No config lists a file that is checked only because it is imported.
    const importer = [main ?? '', ...nearby].map((one) => projects.get(one)).find((one) => one?.members.size);
    (ownerOf(path) ?? importer ?? [...projects.values()].find(({ members }) => members.size))?.paths.push(path);
  }
  return [...projects.values()].filter((project) => project.paths.length > 0);
}

/** Nearest first, and in each folder `tsconfig.json` before the likes of `tsconfig.build.json`. */
function configsAbove(path: string, root: string): string[] {
  return setup
    .foldersUpFrom(dirname(path))
    .filter((folder) => relative(root, folder).split('/')[0] !== '..')
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => /^[jt]sconfig.*\.json$/.test(name))
        .sort((a, b) => a.length - b.length)
        .map((name) => join(folder, name)),
    );
}
