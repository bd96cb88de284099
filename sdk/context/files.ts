import { rmSync, type Stats } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { texts } from '../../engine/actions/fields.js';
import type { Json } from '../../engine/data/json.js';
import { FixbookError } from '../../engine/errors/fixbook-error.js';
import { entryAt } from '../../workspace/files/entry-at.js';
import { isWithin } from '../../workspace/files/globs.js';
import { parseJson } from '../../workspace/files/json-format.js';
import * as guard from '../../workspace/files/path-guard.js';
import { replaceFile } from '../../workspace/files/replace-file.js';
import { notAFile, readTextFile, type TextFile } from '../../workspace/files/text-file.js';
import { parseYaml } from '../../workspace/files/yaml-format.js';

/** The input by which a playbook names what an action must not write. */
export const protectedPathsField = texts('Globs of the files and folders that must not be written.');

/** The files in one folder. A path may come from anywhere: one that leaves the folder, by `..` or a link, is refused. */
export class Files {
  constructor(readonly root: string) {}

  /** The real, absolute form of a path, which need not exist. */
  resolve(path: string): string {
    return guard.pathInside(this.root, path);
  }

  /** As `resolve`, for a path that will be changed. Git's own files and the protected ones are refused too. */
  writable(path: string, protectedPaths?: readonly string[]): string {
    const real = guard.writablePathInside(this.root, path);
    this.refuseProtected(path, protectedPaths);
    return real;
  }

  /** As `writable`, but a link at the end of the path stands for itself, and not for its target. */
  removable(path: string): string {
    return guard.removablePathInside(this.root, path);
  }

  /** A real path as playbooks and users see it: from the root, with forward slashes. */
  relative(real: string): string {
    return guard.projectPath(this.root, real);
  }

  /** Whether a write would land in a file or folder that the globs match, by the path's own name or through a link. */
  isProtected(path: string, globs: readonly string[]): boolean {
    if (globs.length === 0) return false;
    const names = [this.#named(path), this.relative(guard.followLinks(resolve(this.root, path), path))];
    return names.some((name) => isWithin(name, globs));
  }

  /** Fails with `protected-path` if so. The path may be outside the root. */
  refuseProtected(path: string, globs: readonly string[] = []): void {
    if (!this.isProtected(path, globs)) return;
    throw new FixbookError('protected-path', `${this.#named(path)} is in protected_paths.`, {
      hint: 'Nothing was written. Make the change yourself, or take the path out of `protected_paths`.',
    });
  }

  /** What is there, if anything. Links are followed. */
  stat(path: string): Stats | undefined {
    return entryAt(this.resolve(path));
  }

  /** Null when there is no such file. One that is not UTF-8, or has more than `largest` bytes (64 MiB), is refused. */
  read(path: string, largest?: number): TextFile | null {
    return readTextFile(this.resolve(path), path, largest);
  }

  /** Undefined when there is no such file. A mistake is an error with its line and column. */
  readJson(path: string, largest?: number): Json | undefined {
    const file = this.read(path, largest);
    return file ? parseJson(file.text, path) : undefined;
  }

  /** As `readJson`. */
  readYaml(path: string, largest?: number): Json | undefined {
    const file = this.read(path, largest);
    return file ? parseYaml(file.text, path) : undefined;
  }

  /** Writes atomically, and makes the folders. A file keeps its mode, BOM and line ends. False if it held this already. */
  write(path: string, text: string, protectedPaths?: readonly string[]): boolean {
    const real = this.writable(path, protectedPaths);
    const old = readTextFile(real, path);
    const raw = old?.restyled(text) ?? text;
    if (raw !== old?.raw) replaceFile(real, raw);
    return raw !== old?.raw;
  }

  /** Removes a file or a link. False when there was none. */
  remove(path: string): boolean {
    const real = this.removable(path);
    const entry = entryAt(real);
    if (entry && !entry.isFile() && !entry.isSymbolicLink()) throw notAFile(this.relative(real), entry.isDirectory());
    if (entry) rmSync(real);
    return entry !== undefined;
  }

  #named(path: string): string {
    return relative(this.root, resolve(this.root, path)).split(sep).join('/');
  }
}
