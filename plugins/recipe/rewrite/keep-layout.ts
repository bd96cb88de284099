// A template has one layout and no comments, so those of the code that it replaces are put back.
import { diffArrays } from 'diff';
import type { Span } from '../../../sdk/index.js';
import { holds, isString, partAround, partsIn, textOf } from '../syntax/parts.js';
import type { Part, Source } from '../syntax/source.js';

/** What is between two tokens is space, a comma at the end of a list, or a comment. */
const hasComment = (gap: string): boolean => /[^\s,]/.test(gap);

/** The new code with the old gaps between the tokens that stayed, or null if a comment has no place in it. */
export function withLayoutOf(before: Source, was: Span, after: Source, is: Span): string | null {
  const [olds, news] = [tokensIn(before, was), tokensIn(after, is)];
  const gapAfter = (source: Source, tokens: readonly Part[], at: number): string =>
    source.text.slice(tokens[at]?.end, tokens[at + 1]?.start ?? tokens[at]?.end);
  const origins = originsOf(
    olds.map((part) => textOf(before, part)),
    news.map((part) => textOf(after, part)),
  );
  let text = after.text.slice(is.start, news[0]?.start ?? is.end);
  for (const [at, token] of news.entries()) {
    const [origin, gap] = [origins[at], gapAfter(after, news, at)];
    const old = origin !== undefined && origins[at + 1] === origin + 1 ? gapAfter(before, olds, origin) : gap;
    const isLost = (hasComment(old) && !hasComment(gap)) || (old.includes('\n') && !gap.includes('\n'));
    text += textOf(after, token) + (isLost ? old : gap);
  }
  text += after.text.slice(news.at(-1)?.end ?? is.end, is.end);
  const comments = olds.map((_, at) => gapAfter(before, olds, at)).filter(hasComment);
  const lines = comments.flatMap((gap) => gap.replace(/^\s*,/, '').split('\n'));
  return lines.every((line) => text.includes(line.trim())) ? text : null;
}

function tokensIn(source: Source, span: Span): Part[] {
  const holder = partAround(source, span);
  const parts = partsIn(holder, (part) => !isString(part) && part.start < span.end && span.start < part.end);
  return [...parts].filter(
    (part) => holds(span, part) && part.end > part.start && (part.children.length === 0 || isString(part)),
  );
}

/** For each new token, the old one that it is, or that it replaces one for one. */
function originsOf(olds: string[], news: string[]): (number | undefined)[] {
  const origins: (number | undefined)[] = [];
  let [next, replaced] = [0, 0];
  for (const { added, removed, count } of diffArrays(olds, news)) {
    const first = added ? next - replaced : next;
    for (let at = 0; at < count && !removed; at += 1)
      origins.push(!added || replaced === count ? first + at : undefined);
    replaced = removed ? count : 0;
    if (!added) next += count;
  }
  return origins;
}
