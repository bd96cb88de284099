import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { currentSecrets } from '../data/secrets.js';

const MARGIN = '  ';
/** A list item's text goes on beneath itself, and not beneath its marker. */
const LEAD = /^ *(?:- |\d+\. )?/;

/** Frames sections of text, with a rule between them. `width` is in terminal columns, and long lines are wrapped. */
export function box(sections: readonly string[], width = 67): string {
  const room = Math.max(10, width - 2 * (MARGIN.length + 1));
  const parts = sections.map((section) => linesOf(section).flatMap((line) => wrap(line, room)));
  const inner = parts.flat().reduce((widest, line) => Math.max(widest, stringWidth(line)), room);
  const rule = '─'.repeat(inner + 2 * MARGIN.length);
  const framed = (line: string): string => `│${MARGIN}${line}${' '.repeat(inner - stringWidth(line))}${MARGIN}│`;
  return `┌${rule}┐\n${parts.map((lines) => lines.map(framed).join('\n')).join(`\n├${rule}┤\n`)}\n└${rule}┘`;
}

/** Tabs, escape codes and changes of direction have no width that could be counted. */
function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, ' ').trimEnd());
}

function wrap(line: string, room: number): string[] {
  if (stringWidth(line) <= room) return [line];
  // A secret that is broken over two lines could no longer be recognised.
  const hidden = currentSecrets().hide(line);
  const lead = (LEAD.exec(hidden)?.[0] ?? '').slice(0, room / 2);
  return wrapAnsi(hidden.slice(lead.length), room - lead.length, { hard: true })
    .split('\n')
    .map((part, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + part);
}
