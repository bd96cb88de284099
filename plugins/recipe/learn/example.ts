// A recipe's example, cut from the code where it was learned.
import { groupBy, type Span } from '../../../sdk/index.js';
import { outcomeOf } from '../examine.js';
import type { Example } from '../recipe-schema.js';
import type { Rules, Site } from '../rewrite/rewrite.js';
import { holds, isSequence, outwards, partAt, partsIn, statementOf } from '../syntax/parts.js';
import { indentAt, lineStartOf } from '../syntax/places.js';
import type { Parse, Part, Source } from '../syntax/source.js';

/** Stands for the diagnostic's place while the text around it is cut. */
const MARK = '\0';

/** The least code that parses and on which the recipe works. */
export async function exampleOf(site: Site, recipe: Rules, parse: Parse): Promise<Example | undefined> {
  const { source, span, message } = site.anchor;
  for (const excerpt of excerptsOf(site)) {
    const marked = `${excerpt.replaceAll('\r\n', '\n')}\n`;
    const [start, before] = [marked.indexOf(MARK), marked.replace(MARK, '')];
    if (!source.isBroken && (await parse(source.path, before))?.isBroken) continue;
    const first = partAt(source, span.start);
    let end = start + Math.max(span.end, first.children.length === 0 ? first.end : 0) - span.start;
    while (end < before.length && before.indexOf(before.slice(start, end)) < start) end += 1;
    const example = { message, at: before.slice(start, end), before };
    const after = await outcomeOf(example, recipe, parse);
    if (after !== null) return { ...example, after };
  }
  return undefined;
}

/** From the shortest on. Code of several files is put together. */
function* excerptsOf({ anchor, replacements }: Site): Generator<string> {
  const places = groupBy([...replacements, { ...anchor.span, source: anchor.source }], ({ source }) => source);
  const spans = places.get(anchor.source) as Span[];
  const markIn = (source: Source): number | undefined => (source === anchor.source ? anchor.span.start : undefined);
  const statements = outwards(partAt(anchor.source, anchor.span.start)).filter(
    (part) =>
      places.size === 1 && part === statementOf(anchor.source, part) && spans.every((span) => holds(part, span)),
  );
  for (const top of statements) yield cut(anchor.source, top, spans, true, anchor.span.start);
  for (const isDeep of [true, false]) {
    yield [...places].map(([source, own]) => cut(source, source.root, own, isDeep, markIn(source))).join('\n\n');
  }
  // The recipe may need what another statement declares.
  if (places.size === 1) yield cut(anchor.source, anchor.source.root, [anchor.source.root], false, anchor.span.start);
}

/** A part without the statements and comments beside these spans: those at its top, or with `isDeep` in every block around them. */
function cut(source: Source, top: Part, spans: readonly Span[], isDeep: boolean, markAt?: number): string {
  const { text } = source;
  const around = new Set(spans.flatMap((span) => outwards(partAt(source, span.start))));
  const isTrimmed = (part: Part): boolean =>
    around.has(part) &&
    isSequence(source, part) &&
    (isDeep || part === top) &&
    !spans.some((span) => holds(span, part));
  const letters = text.split('');
  for (const block of [...partsIn(top, (part) => around.has(part))].filter(isTrimmed)) {
    for (const [at, child] of block.children.entries()) {
      const previous = block.children[at - 1]?.end ?? block.start;
      letters.fill('', previous, Math.max(previous, lineStartOf(text, child.start) - 1));
      const isBeside = child.isNamed && child.field === null && !around.has(child);
      if (isBeside) letters.fill('', child.start, child.end + (';,'.includes(text[child.end] ?? ' ') ? 1 : 0));
    }
    if (!block.parent) letters.fill('', block.children.at(-1)?.end);
  }
  if (markAt !== undefined) letters[markAt] = MARK + letters[markAt];
  const kept = letters.slice(top.start, top.end).join('');
  return kept
    .replace(/\n\s*\n/g, '\n')
    .replaceAll(`\n${indentAt(text, top.start)}`, '\n')
    .trim();
}
