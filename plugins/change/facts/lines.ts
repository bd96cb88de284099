import { matching } from '../../../sdk/index.js';
import type { Finding } from '../facts-schema.js';
import { type Edit, originOf } from '../read-edits.js';
import type { Terms } from '../terms-schema.js';
import { Phrases } from '../text/phrases.js';
import { hasWord, type SourceText, squeeze } from '../text/source-text.js';
import { surplus } from '../text/tally.js';

const trimmed = ({ lines }: SourceText): string[] => lines.map((line) => line.trim());

/** The lines that a file has gained. One that only moved or was indented anew is not among them. */
export const addedLines = (edit: Edit): number[] => surplus(trimmed(edit.after), trimmed(originOf(edit)));

export function forbiddenAdded(edits: readonly Edit[], forbid: Terms['forbid']): Finding[] {
  if (forbid.length === 0) return [];
  return edits.flatMap((edit) =>
    addedLines(edit).flatMap((line) => {
      const broken = forbid.find(({ pattern, reason }) =>
        matching.placed(`\`forbid\` (${reason})`, () => matching.first(edit.after.lines[line] ?? '', pattern)),
      );
      return broken ? edit.after.finding(line, broken.reason) : [];
    }),
  );
}

/** Lines that the code has lost and the comments have gained. */
export function commentedOut(edits: readonly Edit[]): Finding[] {
  return edits
    .filter(({ language, status }) => language && status !== 'deleted')
    .flatMap((edit) => silencedLines(originOf(edit), edit.after).map((line) => edit.after.finding(line)));
}

function silencedLines(before: SourceText, after: SourceText): number[] {
  const [old, fresh] = [sortLines(before), sortLines(after)];
  const lost = new Map<string, number[]>();
  for (const line of surplus(old.code, fresh.code)) {
    const core = old.code[line] ?? '';
    lost
      .set(core, lost.get(core) ?? [])
      .get(core)
      ?.push(line);
  }
  lost.delete('');
  const pairs = surplus(fresh.inert, old.inert).flatMap((line) => {
    const origin = lost.get(fresh.inert[line] ?? '')?.pop();
    // Nothing is hidden with an import: what needed it now fails the check.
    const isImport = matching.atStart(before.lines[origin ?? -1]?.trim() ?? '', before.language?.imports) !== null;
    return origin === undefined || isImport ? [] : { line, code: before.codeLines[origin] ?? '' };
  });
  if (pairs.length === 0) return [];
  // A line that a formatter has broken, or joined to another, is gone too, but its words are still there.
  const [was, is] = [new Phrases(before.code), new Phrases(after.code)];
  const isGone = new Map(
    [...new Set(pairs.map(({ code }) => code))].map((code) => [code, is.count(code) < was.count(code)]),
  );
  return pairs.filter(({ code }) => isGone.get(code)).map(({ line }) => line);
}

/** Each line is in one list at most, and empty in the other. The punctuation at its ends, comment marks with it, is left off. */
function sortLines({ lines, codeLines, liveLines }: SourceText): Record<'code' | 'inert', string[]> {
  const cores = lines.map((line) => /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/u.exec(squeeze(line))?.[0] ?? '');
  const isCode = codeLines.map(hasWord);
  // A name is put in quotes to export it, or to refer to a type that comes later.
  const isQuotedName = (line: number): boolean => /^\W*(["'])[\w.[\], |]+\1\W*$/.test(liveLines[line] ?? '');
  return {
    code: cores.map((core, line) => (isCode[line] ? core : '')),
    inert: cores.map((core, line) => (isCode[line] || isQuotedName(line) ? '' : core)),
  };
}
