import { posix } from 'node:path';
import type { UnmetPeer } from './schemas.js';

/** The manifests and lock files at one moment, by path from the project's root. */
export type Declaring = ReadonlyMap<string, string>;

/** A direct dependency, as one manifest has it. */
export interface Declaration {
  readonly manifest: string;
  readonly name: string;
  /** What stays the same across versions, where the name does not. */
  readonly identity?: string;
  /** As written. */
  readonly declared: string;
  /** The same as a range of semver's, if it is one. */
  readonly range: string;
  /** What the lock file has, or empty. */
  readonly locked: string;
}

export interface Installed {
  readonly version: string;
  /** Absolute. */
  readonly folder: string;
  /** Where its changelog may be, if it has no file for that. */
  readonly description?: string;
  unmetPeers?(): UnmetPeer[];
}

/** Finds a dependency as the code in a folder would. `version` is the one that is wanted, or empty. */
export type Locate = (name: string, folder: string, version: string) => Installed | undefined;

export interface Ecosystem {
  /** Matches the paths of its manifests and lock files. */
  readonly files: RegExp;
  declarations(files: Declaring): Declaration[];
  /** What it gives may remember what it has read. */
  locator(): Locate;
}

/** A folder and those above it, as far as the root, which is `.`. */
export function upFrom(folder: string): string[] {
  return folder === posix.dirname(folder) ? [folder] : [folder, ...upFrom(posix.dirname(folder))];
}

/** The path of the first of these files that is beside a manifest, or else above it. */
export function nearest(files: Declaring, manifest: string, names: readonly string[]): string | undefined {
  return upFrom(posix.dirname(manifest))
    .flatMap((folder) => names.map((name) => posix.join(folder, name)))
    .find((path) => files.has(path));
}

export const named = (files: Declaring, pattern: RegExp): [path: string, text: string][] =>
  [...files].filter(([path]) => pattern.test(path));

/** Does the work for each key only once. */
export function remembering<Value>(work: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Value;
  };
}
