import type { YAMLError } from 'yaml';
import type { Span } from '../errors/problem.js';

export const QUOTE_IT = 'Put the whole value in quotes.';

interface Explanation {
  readonly span: Span;
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

/** Says a parser's error in terms of what the author most likely did. */
export function explainSyntaxError(error: YAMLError, span: Span): Explanation {
  const lineStart = span.text.lastIndexOf('\n', span.start - 1) + 1;
  const line = span.text.slice(lineStart, lineStart + 1000).split('\n')[0] ?? '';
  const say = (message: string, hint: string): Explanation => ({ span, code: 'yaml-syntax', message, hint });

  if (error.code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) {
    const tab = lineStart + Math.max(0, line.indexOf('\t'));
    const message = 'YAML does not allow tabs for indentation.';
    return { span: { ...span, start: tab, end: tab + 1 }, code: 'yaml-tab', message, hint: 'Indent with spaces.' };
  }
  if (error.code === 'MULTIPLE_DOCS') return say('This file holds several YAML documents.', 'Keep one to a file.');
  if (error.code === 'RESOURCE_EXHAUSTION') return say('This is nested too deeply.', 'Flatten it.');
  if (/(?<!\$\{?)[[{].*\$\{\{/.test(line))
    return say('Inside { } or [ ], YAML takes the braces of ${{ }} as its own.', QUOTE_IT);
  if (error.code === 'BLOCK_AS_IMPLICIT_KEY' && /: .*: /.test(line)) {
    return say('YAML reads the second ": " on this line as the start of another map.', QUOTE_IT);
  }
  const marker = line.search(/(?<=: +)[!&*@`%]/);
  if (marker !== -1) {
    const start = lineStart + marker;
    const explanation = say('YAML gives a meaning to the first character of this value.', QUOTE_IT);
    return { ...explanation, span: { ...span, start, end: start + 1 } };
  }
  return say(`${error.message}.`, 'Check the indentation, quotes and brackets here and just above.');
}
