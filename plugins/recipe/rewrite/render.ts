// Writes the replacements of one file into its text, and finds those that the file cannot take.
import type { Span } from '../../../sdk/index.js';
import { partAt, partOf, partsIn, statementOf, textOf } from '../syntax/parts.js';
import type { Parse, Source } from '../syntax/source.js';
import type { Replacement } from './find-site.js';
import { withLayoutOf } from './keep-layout.js';
import { Writer } from './writer.js';

export interface Rendered {
  readonly source: Source;
  /** Unless these are all of them, `source` is of no use. */
  readonly sound: readonly Replacement[];
}

export async function render(before: Source, replacements: readonly Replacement[], parse: Parse): Promise<Rendered> {
  const parsed = async (text: string): Promise<Source> => (await parse(before.path, text)) as Source;
  const plain = new Writer(before, new Set(), replacements);
  const first = await parsed(plain.text);
  // `a + b` for `$A` in `$A.size` would compile, and mean something else.
  const torn = plain.operands.filter(({ span }) => !partOf(first, span)).map(({ id }) => id);
  const { text, written } = torn.length > 0 ? new Writer(before, new Set(torn), replacements) : plain;
  const after = torn.length > 0 ? await parsed(text) : first;

  const faults = before.isBroken || !after.isBroken ? [] : faultsIn(after);
  const isNear = (span: Span): boolean => faults.some((fault) => fault.start <= span.end && span.start <= fault.end);
  const sound = [...written].filter(([one, span]) => !isNear(span) && !joinsStatements(one, after, span));
  if (sound.length < written.size) return { source: after, sound: sound.map(([one]) => one) };

  const lost = new Set<Replacement>();
  let [laidOut, done] = ['', text.length];
  for (const [one, span] of sound.toReversed()) {
    if (span.end > done || one.fix === '' || !/[\n/#]/.test(textOf(before, one))) continue;
    const kept = withLayoutOf(before, one, after, span);
    if (kept === null) lost.add(one);
    laidOut = (kept ?? '') + text.slice(span.end, done) + laidOut;
    done = span.start;
  }
  laidOut = text.slice(0, done) + laidOut;
  const source = laidOut === text || lost.size > 0 ? after : await parsed(laidOut);
  const isBroken = source.isBroken && !before.isBroken;
  return { source, sound: isBroken ? [] : [...written.keys()].filter((one) => !lost.has(one)) };
}

/** The statements that do not parse. */
function faultsIn(source: Source): Span[] {
  const faults = [...partsIn(source.root)].filter(({ kind, start, end }) => kind === 'ERROR' || start === end);
  return faults.map((fault) => statementOf(source, fault));
}

/** Without semicolons, a line that begins with a bracket continues the one above. */
function joinsStatements(one: Replacement, after: Source, span: Span): boolean {
  const beginsStatement = (source: Source, { start }: Span): boolean =>
    statementOf(source, partAt(source, start)).start === start;
  return /^[([`]/.test(textOf(after, span)) && beginsStatement(one.source, one) && !beginsStatement(after, span);
}
