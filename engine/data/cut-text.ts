// Half of a secret can no longer be recognised, so a cut that would fall inside one leaves out all of it.
import type { Span } from './secret-shapes.js';
import { currentSecrets } from './secrets.js';

/** No secret is longer. */
const REACH = 20_000;

/** The start of a text: at most so many UTF-16 units. */
export function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = secretsNear(text, length)
    .sort((one, other) => other.start - one.start)
    .reduce((cut, { start, end }) => (start < cut && cut < end ? start : cut), length);
  return apart(text.slice(0, splitsPair(text, end) ? end - 1 : end));
}

/** The end of a text: at most so many UTF-16 units. */
export function endOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = secretsNear(text, text.length - length)
    .sort((one, other) => one.end - other.end)
    .reduce((cut, { start, end }) => (start < cut && cut < end ? end : cut), text.length - length);
  return apart(text.slice(splitsPair(text, start) ? start + 1 : start));
}

/** Cuts text between characters so that `sizeOf` it is within a limit, and shows that it was cut. */
export function fitText(text: string, limit: number, sizeOf = (part: string): number => part.length): string {
  if (sizeOf(text) <= limit) return text;
  let room = limit - sizeOf('…');
  let end = 0;
  for (const character of text) {
    room -= sizeOf(character);
    if (room < 0) break;
    end += character.length;
  }
  return `${text.slice(0, end)}…`;
}

/** A value as one short line, for messages. */
export function preview(value: unknown, width = 60): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length <= width ? text : `${startOf(text, width - 1)}…`;
}

/** The first few names of a list, and how many more it has. */
export function nameSome(names: readonly string[], most = 5, separator = ', '): string {
  return names.slice(0, most).join(separator) + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** A slice would keep the whole text in memory. */
function apart(slice: string): string {
  return structuredClone(slice);
}

function secretsNear(text: string, cut: number): Span[] {
  const from = Math.max(0, cut - REACH);
  return currentSecrets()
    .unbreakable(text.slice(from, cut + REACH))
    .map(({ start, end }) => ({ start: from + start, end: from + end }));
}

function splitsPair(text: string, cut: number): boolean {
  return (text.codePointAt(cut - 1) ?? 0) > 0xffff;
}
