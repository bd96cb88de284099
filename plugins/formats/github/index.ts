// The workflow commands by which GitHub Actions shows a finding beside its line.
import { defineFormat, type FormatEntry } from '../../../sdk/index.js';

const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** GitHub takes columns only for a range within one line. */
function spanOf({ line, column, end_line, end_column }: FormatEntry): string {
  if (line === 0) return '';
  if (end_line && end_line > line) return `,line=${line},endLine=${end_line}`;
  return `,line=${line},col=${column}${typeof end_column === 'number' ? `,endColumn=${end_column}` : ''}`;
}

function annotationOf(entry: FormatEntry): string {
  const title = property(`${entry.tool} ${entry.code}`.trim());
  return `::${entry.level} file=${property(entry.file)}${spanOf(entry)},title=${title}::${data(entry.message)}\n`;
}

export const github = defineFormat({ name: 'github', write: (entries) => entries.map(annotationOf).join('') });
