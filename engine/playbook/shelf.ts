import { dirname, resolve } from 'node:path';
import { own } from '../data/json.js';
import { FixbookError } from '../errors/fixbook-error.js';
import { readText } from '../source/read-text.js';
import { flatFolder, isFile, type PlaybookFolder } from './playbook-folder.js';

/** Where playbooks and their prompt files come from. */
export interface Shelf {
  /** The files that a name or a path could mean, strongest first, as seen from the file that wrote it. */
  find(reference: string, from: string): readonly string[];
  read(file: string): string;
  names(): readonly string[];
}

/** Everything that loading a playbook looked up, so that `resume` can load it again as it was. */
export interface ShelfRecord {
  readonly found: Record<string, readonly string[]>;
  readonly texts: Record<string, string>;
}

/** Found from nowhere, the files of named types on the shelf. Found from a file outside it, those beside that. */
export const TYPE_FILES = 'types/*';

export function isPath(reference: string): boolean {
  return /\/|\.(ya?ml|json)$/.test(reference);
}

/** Playbooks in folders, the earlier overriding the later. A file outside them also sees its neighbours. */
export class FolderShelf implements Shelf {
  readonly record: ShelfRecord = { found: {}, texts: {} };

  constructor(private readonly folders: readonly PlaybookFolder[]) {}

  find(reference: string, from: string): readonly string[] {
    const beside = dirname(from);
    const isShelved = from === '' || this.folders.some((folder) => folder.holds(from));
    const folders = isShelved ? this.folders : [flatFolder(beside), ...this.folders];
    const found =
      reference === TYPE_FILES
        ? (from === '' ? folders : isShelved ? [] : [flatFolder(beside)]).flatMap((folder) => folder.typeFiles())
        : isPath(reference)
          ? [resolve(beside, reference)].filter(isFile)
          : folders.flatMap((folder) => folder.filesNamed(reference));
    const twin = found.find((file) => file.endsWith('.yml') && found.includes(file.replace(/yml$/, 'yaml')));
    if (twin) {
      const message = `Both ${twin.replace(/yml$/, 'yaml')} and ${twin} exist.`;
      throw new FixbookError('bad-playbook', message, { hint: 'Keep one of them.' });
    }
    this.record.found[`${from}\n${reference}`] = found;
    return found;
  }

  read(file: string): string {
    const text = own(this.record.texts, file) ?? readText(file, { strict: true });
    this.record.texts[file] = text;
    return text;
  }

  names(): readonly string[] {
    return [...new Set(this.folders.flatMap((folder) => folder.names()))].sort();
  }
}

/** Reads no file, since the record may have come from another machine. */
export function recordedShelf({ found, texts }: ShelfRecord): Shelf {
  return {
    find: (reference, from) => own(found, `${from}\n${reference}`) ?? [],
    read(file) {
      const text = own(texts, file);
      if (text !== undefined) return text;
      throw new FixbookError('missing-file', `${file} is not among the recorded playbooks.`);
    },
    names: () => [],
  };
}
