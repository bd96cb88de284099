import { brokenFile } from '../../sdk/index.js';
import { asGlobs } from './loose-values.js';

export interface IndexRow {
  readonly id: string;
  readonly description: string;
  /** From the index's own folder. */
  readonly path: string;
  readonly scope: string[];
}

const RULER = /^(?=.*\|)[\s|:]*-[\s|:-]*$/;
const LINK = /^\[(.*)\]\(<?(.*?)>?\)$/;
const EXAMPLES = /<!--[\s\S]*?-->|^ *(```|~~~)[\s\S]*?^ *\1/gm;
const NOTHING = /^(?:[-–—]*|n\/a|\(?none\b.*|\(no .*)$/i;

/** The rows of each Markdown table that has an `ID` column. The header says which column is which. */
export function readIndex(text: string, file: string): IndexRow[] {
  const lines = text.replace(EXAMPLES, (example) => example.replace(/./g, ' ')).split(/\r|\n/);
  const rows: IndexRow[] = [];
  let header: string[] = [];
  let isIndex = false;
  for (const [number, line] of lines.entries()) {
    if (!line.includes('|') || RULER.test(line)) continue;
    const cells = cellsOf(line);
    const names = cells.map((cell) => bare(cell).toLowerCase());
    if (names.includes('id') || RULER.test(lines[number + 1] ?? '')) {
      header = names;
      isIndex ||= names.includes('id');
      continue;
    }
    // Prose may hold a bar too. A row that was added after a blank line still starts with one.
    if (!line.trimStart().startsWith('|') && !lines[number - 1]?.includes('|')) continue;
    const row = rowOf((name) => cells[header.indexOf(name)] ?? '');
    if (!NOTHING.test(row.id)) rows.push(row);
  }
  const stray = /^ *\|.*|\]\(\S+\.md\)/m.exec(lines.join('\n'));
  if (isIndex || !stray) return rows;
  throw brokenFile(
    { file, text, start: stray.index, end: stray.index + stray[0].length },
    'bad-index',
    'There is no table with an ID column.',
    'List the entries under the header `| ID | Description | Path |`.',
  );
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replace(/\\([|*_[\]])/g, '$1'));
}

const bare = (cell: string): string => cell.replace(/^([`*_]+)(.*?)\1$/, '$2').trim();

function rowOf(cell: (name: string) => string): IndexRow {
  const [, label = cell('id'), target] = LINK.exec(bare(cell('id'))) ?? [];
  const id = bare(label);
  const path = LINK.exec(cell('path'))?.[2] ?? bare(cell('path'));
  const scope = cell('scope')
    .replace(/<br\s*\/?>|`\s+`/g, ',')
    .replace(/[`"]/g, '');
  return {
    id,
    description: cell('description'),
    path: NOTHING.test(path) ? (target ?? `${id}.md`) : path,
    scope: NOTHING.test(scope) ? [] : asGlobs(scope),
  };
}
