import type { XmlElement } from '@rgrove/parse-xml';
import { type Finding, type FormatReading, parsing } from '../../../sdk/index.js';
import { childrenNamed, xmlReports } from './reports.js';

function findingsIn(element: XmlElement): Finding[] {
  const file = element.attributes.name ?? '';
  return childrenNamed(element, 'error', 'exception').flatMap(({ name, attributes, text }): Finding | [] => {
    if (name === 'exception')
      return { tool: 'command', kind: 'unreadable', message: text.trim() || 'The checker crashed.', file };
    const { severity, line, column, source = '', message = '' } = attributes;
    if (severity === 'ignore') return [];
    const place = { file, line: Number(line) || 0, column: Number(column) || 0 };
    return { tool: 'command', severity: parsing.severityNamed(severity), ...place, code: source, message };
  });
}

export function readCheckstyle(output: string): FormatReading | null {
  const { whole, isCut } = xmlReports(output, ['checkstyle']);
  const findings = whole.flatMap((root) => [root, ...childrenNamed(root, 'file')]).flatMap(findingsIn);
  return whole.length > 0 ? { findings, isCut } : null;
}
