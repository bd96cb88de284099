import { closeSync, fstatSync, openSync, readSync, realpathSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import {
  child,
  contains,
  decodeText,
  entryAt,
  FixbookError,
  keySpanOf,
  type Located,
  locatedText,
  type Problems,
  pathInside,
} from '../../sdk/index.js';
import { locateProject } from '../../workspace/git/locate-project.js';

/** Follows the paths in a conflict file, and reports each fault where it was written. */
export class ConflictSource {
  readonly #root: string;
  readonly #folders: string[];

  constructor(
    root: string,
    private readonly file: string,
    private readonly problems: Problems,
    private readonly tailBytes: number,
  ) {
    this.#root = realpathSync(root);
    this.#folders = [this.#root];
  }

  fault(node: Located, code: string, message: string, hint: string): void {
    this.problems.error(typeof node.value === 'object' ? keySpanOf(node) : node.span, code, message, hint);
  }

  /** Runs a step that may refuse a value, and turns the refusal into a problem at that value. */
  at<Result>(node: Located, step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof FixbookError)) throw error;
      this.fault(node, error.code, error.message, error.hint ?? '');
      return undefined;
    }
  }

  serviceFolder(service: Located): { path: string; repository: string } {
    const node = child(service, 'path');
    const none = { path: '', repository: '.' };
    if (!node) return none;
    const written = resolve(this.#root, portable(node));
    if (!entryAt(written) || !entryAt(`${written}/.`)?.isDirectory()) {
      this.fault(node, 'missing-file', `There is no folder ${node.value}.`, 'Give its path from the project.');
      return none;
    }
    const folder = realpathSync(written);
    const { top, gitDirectory } = locateProject(folder);
    const isInside = contains(this.#root, folder);
    if (!isInside && !(gitDirectory && top === folder && !contains(folder, this.#root))) {
      const hint = 'A service outside the project must be the top of a git repository of its own.';
      this.fault(node, 'outside-project', `${node.value} leads outside the project.`, hint);
      return none;
    }
    this.#folders.push(folder);
    const isOwnRepository = gitDirectory !== null && !contains(top, this.#root);
    return { path: relative(this.#root, folder) || '.', repository: isOwnRepository ? relative(this.#root, top) : '.' };
  }

  /** A file of the project or of a service, by its path from the project or else from the conflict file. */
  filePath(node: Located): string {
    const places = [this.#root, dirname(resolve(this.#root, this.file))].map((base) => resolve(base, portable(node)));
    const place = places.find((one) => entryAt(one)) ?? (places[0] as string);
    const path = pathInside(this.#folders.find((folder) => contains(folder, place)) ?? this.#root, place);
    if (entryAt(path)?.isFile()) return path;
    throw new FixbookError('missing-file', `There is no file ${node.value}.`, {
      hint: 'Give its path from the project.',
    });
  }

  /** The end of the file that a value names. Empty when there is no such value. */
  tailOf(node: Located | undefined): string {
    const path = node && this.at(node, () => this.filePath(node));
    if (!path) return '';
    const handle = openSync(path, 'r');
    try {
      const { size } = fstatSync(handle);
      const bytes = Buffer.alloc(Math.min(size, this.tailBytes));
      readSync(handle, bytes, 0, bytes.length, size - bytes.length);
      return decodeText(bytes);
    } finally {
      closeSync(handle);
    }
  }
}

/** A path as written, with the backslashes of Windows turned round. */
export function portable(node: Located | undefined): string {
  return (locatedText(node) ?? '').replaceAll('\\', '/');
}
