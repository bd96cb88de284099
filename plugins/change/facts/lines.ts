import type { Finding } from '../facts-schema.js';
import { firstMatch } from '../patterns.js';
import { type Edit, originOf } from '../read-edits.js';
import type { Terms } from '../terms-schema.js';
import { hasWord, type SourceText, squeeze } from '../text/source-text.js';
import { surplus, Tally } from '../text/tally.js';

const trimmed = ({ lines }: SourceText): string[] => lines.map((line) => line.trim());

/** The lines that a file has gained. One that only moved or was indented anew is not among them. */
export const addedLines = (edit: Edit): number[] => surplus(trimmed(edit.after), trimmed(originOf(edit)));

export function forbiddenAdded(edits: readonly Edit[], forbid: Terms['forbid']): Finding[] {
  if (forbid.length === 0) return [];
  return edits.flatMap((edit) =>
    addedLines(edit).flatMap((line) => {
      const broken = forbid.find(({ pattern }) => firstMatch(edit.after.lines[line] ?? '', pattern));
      return broken ? edit.after.finding(line, broken.reason) : [];
    }),
  );
}

/** Lines that the code has lost and the comments have gained. */
export function commentedOut(edits: readonly Edit[]): Finding[] {
  return edits
    .filter(({ language, status }) => language && status !== 'deleted')
    .flatMap((edit) => {
      const [before, after] = [sortLines(originOf(edit)), sortLines(edit.after)];
      const lost = new Tally(surplus(before.code, after.code).map((line) => before.code[line] ?? ''));
      return surplus(after.inert, before.inert)
        .filter((line) => after.inert[line] && lost.take(after.inert[line]))
        .map((line) => edit.after.finding(line));
    });
}

/** Each line is in one list, and empty in the other. The punctuation at its ends, comment marks with it, is left off. */
function sortLines({ lines, codeLines }: SourceText): Record<'code' | 'inert', string[]> {
  const cores = lines.map((line) => /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/u.exec(squeeze(line))?.[0] ?? '');
  const isCode = codeLines.map(hasWord);
  return {
    code: cores.map((core, line) => (isCode[line] ? core : '')),
    inert: cores.map((core, line) => (isCode[line] ? '' : core)),
  };
}
