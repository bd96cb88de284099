import { readFileSync } from 'node:fs';
import { decodeText } from '../../engine/source/decode-text.js';
import { under } from '../git/byte-path.js';
import { entriesOf, SYMLINK, unpack } from '../git/store/entries.js';
import type { Store } from '../git/store/store.js';
import { isAmong } from './patterns.js';
import type { Terms } from './terms-schema.js';
import type { SourceReader } from './text/source-reader.js';
import type { SourceText } from './text/source-text.js';

export interface TestFile {
  readonly language: string;
  readonly source: SourceText;
}

/** The test files that held one of `texts` before the edit. A test that came with the edit did not prompt it. */
export async function readTests(
  store: Store,
  terms: Terms,
  reader: SourceReader,
  texts: readonly string[],
): Promise<TestFile[]> {
  const tests = [...(await entriesOf(store, store.load(terms.snapshot)))].flatMap(([stored, entry]) => {
    const path = store.tree.shown(stored);
    const language = entry.mode !== SYMLINK && isAmong(path, terms.test_files) && reader.languageOf(path);
    return language ? [{ stored, entry, path, language }] : [];
  });
  const folder = await unpack(store, new Map(tests.map(({ stored, entry }) => [stored, entry])));
  const found: TestFile[] = [];
  for (const { stored, path, language } of tests) {
    const text = decodeText(readFileSync(under(folder, stored)));
    if (texts.some((one) => text.includes(one))) found.push({ language, source: await reader.read(path, text) });
  }
  return found;
}
