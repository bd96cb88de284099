// A recipe's example, cut from the code where it was learned.
import { groupBy, type Span } from '../../../sdk/index.js';
import { outcomeOf } from '../examine.js';
import type { Example } from '../recipe-schema.js';
import type { Rules, Site } from '../rewrite/rewrite.js';
import { holds, isSequence, outwards, partAt, partsIn } from '../syntax/parts.js';
import { lineStartOf } from '../syntax/places.js';
import type { Parse, Part, Source } from '../syntax/source.js';

/** Stands for the diagnostic's place while the text around it is cut. */
const MARK = '\0';

/** The least code on which the recipe works, or undefined if it needs more than the statements at the site. */
export async function exampleOf(
  { anchor, replacements }: Site,
  recipe: Rules,
  parse: Parse,
): Promise<Example | undefined> {
  const places = groupBy([...replacements, { ...anchor.span, source: anchor.source }], ({ source }) => source);
  for (const isDeep of [true, false]) {
    const excerpts = [...places].map(([source, spans]) =>
      excerptOf(source, spans, isDeep, source === anchor.source ? anchor.span.start : undefined),
    );
    const marked = `${excerpts.join('\n\n').replaceAll('\r\n', '\n')}\n`;
    const [start, before] = [marked.indexOf(MARK), marked.replace(MARK, '')];
    let end = start + Math.max(anchor.span.end, partAt(anchor.source, anchor.span.start).end) - anchor.span.start;
    while (end < before.length && before.indexOf(before.slice(start, end)) < start) end += 1;
    const example = { message: anchor.message, at: before.slice(start, end), before };
    const after = await outcomeOf(example, recipe, parse);
    if (after !== null) return { ...example, after };
  }
  return undefined;
}

/** Without the statements that have nothing to do with these spans: at the top level, or with `isDeep` in every block around them. */
function excerptOf(source: Source, spans: readonly Span[], isDeep: boolean, markAt?: number): string {
  const { text, root } = source;
  const around = new Set(spans.flatMap((span) => outwards(partAt(source, span.start))));
  const isCut = (part: Part): boolean =>
    part.isNamed &&
    !around.has(part) &&
    part.field === null &&
    part.parent !== null &&
    (part.parent === root || (isDeep && isSequence(source, part.parent))) &&
    !spans.some((span) => holds(span, part));
  const letters = text.split('');
  const blank = ({ start, end }: Span): unknown => letters.fill('', start, end);
  for (const part of partsIn(root, (one) => around.has(one))) {
    if (isCut(part))
      blank({
        start: part.start,
        end: part.end + (/^[;,]?/.exec(text.slice(part.end, part.end + 1))?.[0].length ?? 0),
      });
    // Comments are between the children.
    if (!around.has(part) || !isSequence(source, part) || spans.some((span) => holds(span, part))) continue;
    for (const [at, child] of part.children.entries()) {
      const start = part.children[at - 1]?.end ?? (part === root ? 0 : part.start);
      blank({ start, end: Math.max(start, lineStartOf(text, child.start) - 1) });
    }
  }
  blank({ start: root.children.at(-1)?.end ?? 0, end: text.length });
  if (markAt !== undefined) letters[markAt] = MARK + letters[markAt];
  return letters
    .join('')
    .replace(/\n\s*\n/g, '\n')
    .trim();
}
