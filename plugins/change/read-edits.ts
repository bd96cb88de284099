import { type Change, documents, type Snapshots, type StoredFile } from '../../sdk/index.js';
import type { SourceReader } from './text/source-reader.js';
import { hasWord, SourceText, squeeze } from './text/source-text.js';

/** One changed file. A side on which it does not exist is empty text. */
export interface Edit {
  readonly path: string;
  readonly status: 'added' | 'modified' | 'deleted';
  readonly language: string | undefined;
  readonly before: SourceText;
  readonly after: SourceText;
  /** The added file that a deleted one became, and the reverse. */
  renamedTo?: Edit;
  renamedFrom?: Edit;
}

/** Both sides of each change as text, in which line ends and encodings make no difference. */
export async function readEdits(
  snapshots: Snapshots,
  changes: readonly Change[],
  reader: SourceReader,
): Promise<Edit[]> {
  const contents = await snapshots.contents(changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()));
  const reading = changes.map(async ({ path, status, before, after }): Promise<Edit> => {
    const language = reader.languageOf(path);
    const read = async (file: StoredFile | null): Promise<SourceText> => {
      if (!file) return reader.read(path, '');
      const bytes = file.isLink ? undefined : contents.get(file.hash);
      // What is not text is known by its hash alone. A NUL byte does not put a source file beyond inspection.
      if (!bytes || (!language && bytes.includes(0))) return new SourceText(path, file.hash);
      return reader.read(path, documents.decodeText(bytes));
    };
    return { path, status, language, before: await read(before), after: await read(after) };
  });
  const edits = await Promise.all(reading);
  pairRenames(edits);
  return edits;
}

/** What a file was before the edit, under whatever name. */
export const originOf = (edit: Edit): SourceText => (edit.renamedFrom ?? edit).before;

/** As for git, a deleted file was renamed when an added one has at least half of its lines. */
function pairRenames(edits: readonly Edit[]): void {
  const significant = ({ lines }: SourceText): string[] => [...new Set(lines.filter(hasWord).map(squeeze))];
  const having = (status: Edit['status']): Edit[] => edits.filter((edit) => edit.status === status);
  const deleted = having('deleted');
  if (deleted.length === 0) return;
  const homes = new Map<string, Edit[]>();
  for (const edit of having('added').toReversed()) {
    for (const key of [`\n${edit.after.text}`, ...significant(edit.after)]) {
      if (!homes.has(key)) homes.set(key, []);
      homes.get(key)?.push(edit);
    }
  }
  const freeHome = (key: string): Edit | undefined => {
    const candidates = homes.get(key) ?? [];
    while (candidates.at(-1)?.renamedFrom) candidates.pop();
    return candidates.at(-1);
  };
  const pair = (from: Edit, to: Edit | undefined): void => {
    from.renamedTo = to;
    if (to) to.renamedFrom = from;
  };
  for (const edit of deleted) pair(edit, freeHome(`\n${edit.before.text}`));
  for (const edit of deleted.filter(({ renamedTo }) => !renamedTo)) {
    const lines = significant(edit.before);
    const votes = new Map<Edit, number>();
    for (const home of lines.flatMap((line) => freeHome(line) ?? [])) votes.set(home, (votes.get(home) ?? 0) + 1);
    pair(edit, [...votes].find(([, count]) => count * 2 >= lines.length)?.[0]);
  }
}
