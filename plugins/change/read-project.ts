import { readFileSync } from 'node:fs';
import { decodeText } from '../../sdk/index.js';
import { under } from '../../workspace/git/byte-path.js';
import { entriesOf, SYMLINK, unpack } from '../../workspace/git/store/entries.js';
import type { Snapshot } from '../../workspace/git/store/snapshot.js';
import type { Store } from '../../workspace/git/store/store.js';
import type { SourceReader } from './text/source-reader.js';
import type { SourceText } from './text/source-text.js';

export interface ProjectFile {
  readonly language: string;
  readonly source: SourceText;
}

/** Only what passes both is parsed. */
export interface Search {
  isWanted(path: string, language: string): boolean;
  matches(text: string): boolean;
}

export type ProjectReader = (search: Search) => Promise<ProjectFile[]>;

/** Reads the project's code as it was before the edit, so that the edit cannot plant its own evidence. */
export function projectReader(store: Store, start: Snapshot, reader: SourceReader): ProjectReader {
  return async ({ isWanted, matches }) => {
    const files = [...(await entriesOf(store, start))].flatMap(([stored, entry]) => {
      const path = store.tree.shown(stored);
      const language = entry.mode !== SYMLINK && reader.languageOf(path);
      return language && isWanted(path, language) ? [{ stored, entry, path, language }] : [];
    });
    const folder = await unpack(store, new Map(files.map(({ stored, entry }) => [stored, entry])));
    const found: ProjectFile[] = [];
    for (const { stored, path, language } of files) {
      const text = decodeText(readFileSync(under(folder, stored)));
      if (matches(text)) found.push({ language, source: await reader.read(path, text) });
    }
    return found;
  };
}
