import { closeSync, fstatSync, openSync, readSync, realpathSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { type ActionContext, disk, documents, Files, FixbookError } from '../../../sdk/index.js';

/** Follows the paths in a conflict file, and reports each fault where it was written. */
export class ConflictSource {
  readonly #root: string;
  readonly #folders: string[];

  constructor(
    private readonly context: ActionContext,
    private readonly file: string,
    private readonly tailBytes: number,
  ) {
    this.#root = realpathSync(context.root);
    this.#folders = [this.#root];
  }

  /** Runs a step that may refuse a value, and turns the refusal into a problem at that value. */
  at<Result>(node: documents.YamlValue, step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      return faultAt(node)(error);
    }
  }

  serviceFolder(service: documents.YamlValue): { path: string; repository: string } {
    const node = service.get('path');
    const none = { path: '', repository: '.' };
    if (!node) return none;
    const written = resolve(this.#root, portable(node));
    if (!disk.entryAt(written) || !disk.entryAt(`${written}/.`)?.isDirectory()) {
      node.fault('missing-file', `There is no folder ${node.text}.`, 'Give its path from the project.');
      return none;
    }
    const folder = realpathSync(written);
    const { top, directories } = this.context.at(folder).git;
    const isInside = disk.contains(this.#root, folder);
    if (!isInside && !(directories && top === folder && !disk.contains(folder, this.#root))) {
      const hint = 'A service outside the project must be the top of a git repository of its own.';
      node.fault('outside-project', `${node.text} leads outside the project.`, hint);
      return none;
    }
    this.#folders.push(folder);
    const isOwnRepository = directories !== null && !disk.contains(top, this.#root);
    return { path: relative(this.#root, folder) || '.', repository: isOwnRepository ? relative(this.#root, top) : '.' };
  }

  /** A file of the project or of a service, by its path from the project or else from the conflict file. */
  filePath(node: documents.YamlValue): string {
    const places = [this.#root, dirname(resolve(this.#root, this.file))].map((base) => resolve(base, portable(node)));
    const place = places.find((one) => disk.entryAt(one)) ?? (places[0] as string);
    const path = new Files(this.#folders.find((folder) => disk.contains(folder, place)) ?? this.#root).resolve(place);
    if (disk.entryAt(path)?.isFile()) return path;
    throw new FixbookError('missing-file', `There is no file ${node.text}.`, {
      hint: 'Give its path from the project.',
    });
  }

  /** The end of the file that a value names. Empty when there is no such value. */
  tailOf(node: documents.YamlValue | undefined): string {
    const path = node && this.at(node, () => this.filePath(node));
    if (!path) return '';
    const handle = openSync(path, 'r');
    try {
      const { size } = fstatSync(handle);
      const bytes = Buffer.alloc(Math.min(size, this.tailBytes));
      readSync(handle, bytes, 0, bytes.length, size - bytes.length);
      return documents.decodeText(bytes);
    } finally {
      closeSync(handle);
    }
  }
}

export const faultAt =
  (node: documents.YamlValue) =>
  (error: unknown): undefined => {
    if (!(error instanceof FixbookError)) throw error;
    node.fault(error.code, error.message, error.hint ?? '');
  };

/** A path as written, with the backslashes of Windows turned round. */
export function portable(node: documents.YamlValue | undefined): string {
  return (typeof node?.json === 'string' ? node.json : '').replaceAll('\\', '/');
}
