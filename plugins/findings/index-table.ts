import { documents } from '../../sdk/index.js';
import { asGlobs } from './loose-values.js';

export interface IndexRow {
  readonly id: string;
  readonly description: string;
  /** From the index's own folder. */
  readonly path: string;
  readonly scope: string[];
}

const NOTHING = /^(?:[-–—:]*|n\/a|\(?none\b.*|\(no .*)$/i;
const EMPTY: documents.Prose = { source: '', text: '', link: undefined, codeSpans: [] };
/** Wider than any index. */
const BLANK_HEADER = `${'| '.repeat(20)}|\n${'|-'.repeat(20)}|\n`;

/** The rows of each Markdown table that has an `ID` column. The header says which column is which. */
export async function readIndex(text: string, file: string): Promise<IndexRow[]> {
  const blocks = await documents.readMarkdown(text);
  const rows: IndexRow[] = [];
  let header: string[] = [];
  let isIndex = false;
  for (const row of (await Promise.all(blocks.map(withStrayRows))).flat()) {
    if (row.kind !== 'row') continue;
    const names = row.cells.map((cell) => cell.text.toLowerCase());
    isIndex ||= names.includes('id');
    if (row.isHeader || names.includes('id')) header = names;
    else rows.push(rowOf((name) => row.cells[header.indexOf(name)] ?? EMPTY));
  }
  const other = blocks.find((block) => block.kind === 'row' || (block.kind === 'paragraph' && listsEntries(block)));
  if (isIndex || !other) return rows.filter(({ id }) => !NOTHING.test(id));
  const start = [...text.split('\n', other.start), ''].join('\n').length;
  throw documents.brokenFile(
    { file, text, start, end: start + 1 },
    'bad-index',
    'There is no table with an ID column.',
    'List the entries under the header `| ID | Description | Path |`.',
  );
}

const listsEntries = ({ source, link = '' }: documents.Prose): boolean =>
  source.startsWith('|') || link.endsWith('.md');

/** A row that was added after a blank line is a paragraph to Markdown. To leave it out would drop a rule in silence. */
async function withStrayRows(block: documents.MarkdownBlock): Promise<documents.MarkdownBlock[]> {
  if (block.kind !== 'paragraph') return [block];
  const lines = block.source.split('\n').filter((line) => line.trimStart().startsWith('|'));
  return (await documents.readMarkdown(BLANK_HEADER + lines.join('\n'))).slice(1);
}

function rowOf(cell: (name: string) => documents.Prose): IndexRow {
  const unescaped = (name: string): string => cell(name).source.replace(/\\([*_[\]])/g, '$1');
  const { text: id, link: target = `${id}.md` } = cell('id');
  const path = cell('path').link ?? cell('path').text;
  // As written, since the stars of a glob are no emphasis.
  const scope = unescaped('scope')
    .replace(/<br\s*\/?>|`\s+`/g, ',')
    .replace(/[`"]/g, '');
  return {
    id,
    description: unescaped('description'),
    path: NOTHING.test(path) ? target : path,
    scope: NOTHING.test(scope) ? [] : asGlobs(scope),
  };
}
