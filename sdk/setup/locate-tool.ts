import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';

/** A folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** A folder and those above it within its repository, nearest first. Outside a repository, the folder alone. */
export function foldersUpToRepository(folder: string): string[] {
  const folders = foldersUpFrom(folder);
  const top = folders.findIndex((candidate) => existsSync(join(candidate, '.git')));
  return folders.slice(0, Math.max(top, 0) + 1);
}

/** The Python environments that a project may be using: its own, then the activated one. */
export function virtualEnvironments(root: string): string[] {
  const own = foldersUpToRepository(root).flatMap((folder) => [join(folder, '.venv'), join(folder, 'venv')]);
  const activated = process.env.VIRTUAL_ENV ? [resolve(process.env.VIRTUAL_ENV)] : [];
  return [...own, ...activated].filter((folder) => existsSync(folder));
}

/** A value for PATH in which the project's own installs come first. */
export function searchPath(root: string, rest = process.env.PATH ?? ''): string {
  const own = [
    ...foldersUpFrom(root).map((folder) => join(folder, 'node_modules', '.bin')),
    ...virtualEnvironments(root).map((folder) => join(folder, 'bin')),
  ];
  // The first may be made by the very command that is to use it.
  return [...own.filter((folder, index) => index === 0 || existsSync(folder)), rest].filter(Boolean).join(delimiter);
}

/** The absolute path of a program, preferring the project's own install to PATH, or null when there is none. */
export function locateTool(root: string, name: string, path?: string): string | null {
  if (name.includes('/')) return isExecutable(resolve(root, name)) ? resolve(root, name) : null;
  const folders = searchPath(resolve(root), path).split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, name)).find(isExecutable) ?? null;
}

/** The npm package of this name that code in `near` would load. */
export function installedPackage(name: string, near: string): { folder: string; major: number } | undefined {
  const folder = foldersUpFrom(near)
    .map((parent) => join(parent, 'node_modules', name))
    .find((candidate) => existsSync(join(candidate, 'package.json')));
  if (folder === undefined) return undefined;
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return { folder, major: Number.parseInt(version, 10) };
}

/** Yarn's Plug'n'Play has no node_modules/.bin, and only Yarn can start what it has installed. */
export function usesPlugAndPlay(folder: string): boolean {
  return foldersUpToRepository(folder).some((one) => existsSync(join(one, '.pnp.cjs')));
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
