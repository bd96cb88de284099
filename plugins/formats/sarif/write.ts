import { documents, type FormatEntry, groupBy } from '../../../sdk/index.js';

function resultOf(entry: FormatEntry): object {
  const { code, level, message, file, line, column, end_line, end_column, fingerprint } = entry;
  const end = typeof end_line === 'number' && { endLine: end_line, endColumn: Math.max(end_column ?? 0, 1) };
  const physicalLocation = {
    artifactLocation: { uri: documents.urlPath(file), uriBaseId: '%SRCROOT%' },
    ...(line > 0 && { region: { startLine: line, startColumn: Math.max(column, 1), ...end } }),
  };
  return {
    ruleId: code,
    level,
    message: { text: message },
    locations: [{ physicalLocation }],
    partialFingerprints: { 'fixbook/v1': fingerprint },
  };
}

/** One run for each tool, with paths from the top of the repository. */
export function writeSarif(entries: readonly FormatEntry[], tools: readonly string[]): string {
  const byTool = groupBy(
    entries.map((entry) => ({ ...entry, code: entry.code || entry.tool })),
    ({ tool }) => tool,
  );
  const runs = [...new Set([...tools, ...byTool.keys()])].map((name) => {
    const own = byTool.get(name) ?? [];
    const rules = [...new Set(own.map(({ code }) => code))].sort().map((id) => ({ id }));
    const columnKind = name === 'pyright' ? 'utf16CodeUnits' : 'unicodeCodePoints';
    return { tool: { driver: { name, rules } }, columnKind, results: own.map(resultOf) };
  });
  return `${documents.printableJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs })}\n`;
}
