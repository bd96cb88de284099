// Half of a secret can no longer be recognised, so a cut that would fall inside one leaves out all of it.
import { currentSecrets } from './secrets.js';

/** No secret is longer. */
const REACH = 20_000;

/** The start of a text: at most so many UTF-16 units. */
export function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = secretAcross(text, length)?.start ?? length;
  return text.slice(0, splitsPair(text, end) ? end - 1 : end);
}

/** The end of a text: at most so many UTF-16 units. */
export function endOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = secretAcross(text, text.length - length)?.end ?? text.length - length;
  return text.slice(splitsPair(text, start) ? start + 1 : start);
}

function secretAcross(text: string, cut: number): { start: number; end: number } | undefined {
  const from = Math.max(0, cut - REACH);
  const secret = currentSecrets()
    .find(text.slice(from, cut + REACH))
    .find(({ start, end }) => from + start < cut && cut < from + end);
  return secret && { start: from + secret.start, end: from + secret.end };
}

function splitsPair(text: string, cut: number): boolean {
  return (text.codePointAt(cut - 1) ?? 0) > 0xffff;
}
