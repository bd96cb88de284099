import { stripVTControlCharacters } from 'node:util';
import type { Diagnostic } from './diagnostic.js';

/** A diagnostic as a parser reads it: `file` is as the tool printed it, and what the tool did not say is left out. */
export type Finding = Pick<Diagnostic, 'tool' | 'message'> & Partial<Diagnostic>;

export function isError({ severity = 'error' }: Finding): boolean {
  return severity === 'error';
}

/** Maps the word that a tool prints, such as `information` or `fatal`, to a severity. */
export function severityNamed(word: string | undefined): Diagnostic['severity'] {
  if (/^warn/i.test(word ?? '')) return 'warning';
  return /^(info|message|suggestion|note|hint)/i.test(word ?? '') ? 'info' : 'error';
}

/** For tools that print the same finding twice. */
export function withoutRepeats(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const TERMINAL_COMMAND = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const UNUSUAL = /[^ -~\n\t]/;
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\ufeff]/gu;

/** Text that is safe to print: no terminal escapes, no control characters, and `\n` for every line end. */
export function plainText(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return stripVTControlCharacters(text.replace(TERMINAL_COMMAND, ''))
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(INVISIBLE, '');
}
