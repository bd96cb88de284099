import type { YAMLError } from 'yaml';
import type { Problem, Span } from '../errors/problem.js';

export const QUOTE_IT = 'Put the whole value in quotes.';

type Explanation = Pick<Problem, 'code' | 'message' | 'hint'> & { readonly span: Span };

/** Says a parser's error in terms of what the author most likely did. */
export function explainSyntaxError(error: YAMLError, span: Span): Explanation {
  const lineStart = span.text.lastIndexOf('\n', span.start - 1) + 1;
  const line = span.text.slice(lineStart, lineStart + 1000).split('\n')[0] ?? '';
  const say = (message: string, hint: string): Explanation => ({ span, code: 'yaml-syntax', message, hint });
  const at = (column: number, message: string, hint: string): Explanation => ({
    ...say(message, hint),
    span: { ...span, start: lineStart + column, end: lineStart + column + 1 },
  });

  if (error.code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) {
    const tab = Math.max(0, line.indexOf('\t'));
    return { ...at(tab, 'YAML does not allow tabs for indentation.', 'Indent with spaces.'), code: 'yaml-tab' };
  }
  const oddSpace = line.search(/(?<=^\s*-?|:)[^\S \t]/);
  if (oddSpace !== -1)
    return at(oddSpace, 'This is a no-break or wide space, which YAML reads as a letter.', 'Type a plain space.');
  if (line.startsWith('```')) return at(0, 'This is a Markdown fence, not YAML.', 'Remove the lines of backticks.');
  if (error.code === 'MULTIPLE_DOCS') return say('This file holds several YAML documents.', 'Keep one to a file.');
  if (error.code === 'RESOURCE_EXHAUSTION') return say('This is nested too deeply.', 'Flatten it.');
  if (/(?<!\$\{?)[[{].*\$\{\{/.test(line))
    return say('Inside { } or [ ], YAML takes the braces of ${{ }} as its own.', QUOTE_IT);
  if (error.code === 'BLOCK_AS_IMPLICIT_KEY' && /: .*: /.test(line)) {
    return say('YAML reads the second ": " on this line as the start of another map.', QUOTE_IT);
  }
  const marker = line.search(/(?<=: +)[!&*@`%]/);
  if (marker !== -1) return at(marker, 'YAML gives a meaning to the first character of this value.', QUOTE_IT);
  return say(`${error.message}.`, 'Check the indentation, quotes and brackets here and just above.');
}
