import { documents, type Snapshots } from '../../sdk/index.js';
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
export function projectReader(snapshots: Snapshots, start: string, reader: SourceReader): ProjectReader {
  return async ({ isWanted, matches }) => {
    const files = (await snapshots.files(start)).flatMap((file) => {
      const language = !file.isLink && reader.languageOf(file.path);
      return language && isWanted(file.path, language) ? { ...file, language } : [];
    });
    const contents = await snapshots.contents(files);
    const found: ProjectFile[] = [];
    for (const { hash, path, language } of files) {
      const text = documents.decodeText(contents.get(hash) ?? Buffer.of());
      if (matches(text)) found.push({ language, source: await reader.read(path, text) });
    }
    return found;
  };
}
