import type { Finding } from '../../facts-schema.js';
import type { SourceText } from '../../text/source-text.js';

/** Where an entry begins, in the snapshots of jest, vitest and node, and in those of syrupy. */
const ENTRY = /^(?:exports\[`(.*?)`\] = |# name: (.*))/;

export const isSnapshot = (path: string): boolean => /\.(?:snap|snapshot|ambr)$/.test(path);

export const isData = (path: string): boolean =>
  isSnapshot(path) ||
  /(?:^|\/)(?:testdata|fixtures|__\w+s__(?<!__tests__))\/|\.(?:json|ya?ml|toml|xml|txt|csv|golden|png)$/.test(path);

/** Data may only be laid out differently, if it is JSON, or gain entries, if it is a file of snapshots. */
export function compareData(before: SourceText, after: SourceText): Record<'added' | 'edited', Finding[]> {
  const [old, fresh] = [entriesOf(before), entriesOf(after)];
  if (old.length === 0) {
    const isSame = before.path.endsWith('.json') && withoutLayout(before.text) === withoutLayout(after.text);
    return { added: [], edited: isSame ? [] : [before.finding(-1, 'changed')] };
  }
  // Of two entries with one title, the last counts.
  const texts = new Map(fresh.map(({ title, text }) => [title, text]));
  const titles = new Set(old.map(({ title }) => title));
  return {
    added: fresh.filter(({ title }) => !titles.has(title)).map(({ line }) => after.finding(line)),
    edited: old
      .filter(({ title, text }) => texts.get(title) !== text)
      .map(({ line }) => before.finding(line, 'changed')),
  };
}

const withoutLayout = (json: string): string => json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');

function entriesOf({ path, lines }: SourceText): { title: string; line: number; text: string }[] {
  const starts = isSnapshot(path) ? [...lines.keys()].filter((line) => ENTRY.test(lines[line] ?? '')) : [];
  return starts.map((line, at) => ({
    title: ENTRY.exec(lines[line] ?? '')?.[0] ?? '',
    line,
    text: lines
      .slice(line, starts[at + 1])
      .join('\n')
      .trimEnd(),
  }));
}
