import type { XmlElement } from '@rgrove/parse-xml';
import { type Finding, parsing } from '../../sdk/index.js';
import { type FormatReading, readReports, unreadableReport } from './reading.js';
import { childrenNamed, xmlReports } from './xml-reports.js';

function findingsIn(element: XmlElement): Finding[] {
  const file = element.attributes.name ?? '';
  return childrenNamed(element, 'error', 'exception').flatMap(({ name, attributes, text }): Finding | [] => {
    if (name === 'exception') return { ...unreadableReport(text.trim() || 'The checker crashed.'), file };
    const { severity, line, column, source = '', message = '' } = attributes;
    if (severity === 'ignore') return [];
    const place = { file, line: Number(line) || 0, column: Number(column) || 0 };
    return { tool: 'command', severity: parsing.severityNamed(severity), ...place, code: source, message };
  });
}

export function readCheckstyle(output: string): FormatReading | null {
  return readReports(xmlReports(output, ['checkstyle']), (root) =>
    [root, ...childrenNamed(root, 'file')].flatMap(findingsIn),
  );
}
