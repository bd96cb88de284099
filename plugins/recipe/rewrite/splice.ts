import type { Span } from '../../../sdk/index.js';
import { lineStartOf } from '../syntax/places.js';

export const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

export const spliced = (text: string, { start, end }: Span, written: string): string =>
  text.slice(0, start) + written + text.slice(end);

/** What goes when an item does: its comma, and its line if nothing else is on that. */
export function withItsSeparator(text: string, span: Span): Span {
  const lineStart = lineStartOf(text, span.start);
  const lineEnd = text.indexOf('\n', span.end) + 1 || text.length;
  const [before, after] = [text.slice(lineStart, span.start), text.slice(span.end, lineEnd)];
  if (before.trim() === '' && /^\s*[,;]?\s*$/.test(after)) return { start: lineStart, end: lineEnd };
  const comma = /^[ \t]*,[ \t]*/.exec(after)?.[0];
  if (comma) return { start: span.start, end: span.end + comma.length };
  return { start: span.start - (/,[ \t]*$/.exec(before)?.[0].length ?? 0), end: span.end };
}
