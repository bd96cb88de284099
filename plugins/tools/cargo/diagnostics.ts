// Reads rustc's diagnostics in JSON. Their paths are from the workspace's root.
import { isAbsolute, resolve } from 'node:path';
import {
  type Diagnostic,
  type Finding,
  isMap,
  type Json,
  type JsonMap,
  mapsIn,
  numberAt,
  parsing,
  type repairs,
  textAt,
  valueAt,
  wording,
} from '../../../sdk/index.js';

const SUMMARY = /^(aborting due to|\d+ warnings? emitted)/;
/** The parser's errors have no code, but for a literal or a comment that does not end. */
const SYNTAX =
  /^(expected |unexpected |mismatched closing|this file contains an unclosed|unknown start of token|missing `|incorrect close)/;

export function kindOf(file: string, code: string, message: string): Diagnostic['kind'] {
  if (file.endsWith('.toml') || message.startsWith("error reading Clippy's configuration")) return 'config';
  if (message.startsWith('unterminated ') || (code === '' && SYNTAX.test(message))) return 'syntax';
  // The file of a module is missing.
  return code === 'E0583' ? 'collection' : 'finding';
}

/** The finding in one of cargo's messages, if it holds one. */
export function findingIn(tool: string, record: JsonMap): Finding | undefined {
  const { message: diagnostic, reason } = record;
  const level = textAt(diagnostic, 'level');
  const text = textAt(diagnostic, 'message');
  if (reason !== 'compiler-message' || !/^(error|warning)/.test(level) || SUMMARY.test(text)) return undefined;
  const primary = mapsIn(valueAt(diagnostic, 'spans')).find((span) => span.is_primary);
  const span = inOwnCode(primary) ?? primary;
  const file = textAt(span, 'file_name') || textAt(record, 'target', 'src_path');
  const code = textAt(diagnostic, 'code', 'code');
  const help = childrenOf(record).filter(
    (child) => child.level === 'help' && !/^(for further information|to override)/.test(textAt(child, 'message')),
  );
  // The linker's errors have no place, and say what is wrong in their notes.
  const detail = primary ? [textAt(primary, 'label')] : childrenOf(record).map((child) => textAt(child, 'message'));
  return {
    tool,
    kind: level === 'warning' ? 'finding' : kindOf(file, code, text),
    severity: parsing.severityNamed(level),
    file,
    line: numberAt(span, 'line_start'),
    column: numberAt(span, 'column_start'),
    ...(span && { end_line: numberAt(span, 'line_end'), end_column: numberAt(span, 'column_end') }),
    code,
    message: [text, ...detail.filter(Boolean).map((part) => wording.startOf(part, 2000))].join('\n'),
    suggestion: textAt(help[0], 'message'),
  };
}

/** The edits of the suggestion that rustc is sure of. Where it has several, they may be alternatives. */
export function safeEdits(record: JsonMap, root: string): repairs.ByteEdit[] {
  const suggestions = childrenOf(record)
    .map((child) => mapsIn(child.spans).filter((span) => typeof span.suggested_replacement === 'string'))
    .filter(
      (spans) => spans.length > 0 && spans.every((span) => span.suggestion_applicability === 'MachineApplicable'),
    );
  return (suggestions.length === 1 ? suggestions.flat() : []).map((span) => ({
    file: resolve(root, textAt(span, 'file_name')),
    start: numberAt(span, 'byte_start'),
    end: numberAt(span, 'byte_end'),
    text: textAt(span, 'suggested_replacement'),
  }));
}

const childrenOf = (record: JsonMap): JsonMap[] => mapsIn(valueAt(record, 'message', 'children'));

/** An error within another crate's macro belongs where the macro is called. */
function inOwnCode(span: Json | undefined): JsonMap | undefined {
  for (let at = span; isMap(at); at = valueAt(at, 'expansion', 'span')) {
    const file = textAt(at, 'file_name');
    if (!isAbsolute(file) && !file.startsWith('<')) return at;
  }
  return undefined;
}
