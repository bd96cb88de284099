// A patch as the smallest changes that can be made without the others: runs of changed lines, or whole files.
import { parsePatch } from 'diff';
import { distance } from 'fastest-levenshtein';

export interface Hunk {
  readonly id: number;
  readonly file: string;
  /** Its lines in the file as the whole patch leaves it. Both are 0 for a file that changes as a whole. */
  readonly line: number;
  /** One less than `line` when it only deletes. */
  readonly end_line: number;
}

/** Lines that are left alone, or one hunk. */
interface Run {
  readonly text: string;
  readonly hunk?: Hunk;
}

/** What stands under one `@@` line. */
interface Section {
  readonly start: number;
  readonly runs: readonly Run[];
}

interface FilePatch {
  readonly header: string;
  readonly whole?: Hunk;
  readonly sections: readonly Section[];
}

const LONGEST_COMPARED = 300;
const INDIVISIBLE = /^(new file mode|deleted file mode|old mode|GIT binary patch|index \S+ 120000)/m;
// With `m`, ^ would also match after a carriage return.
const FILE_START = /(?<=\n)(?=diff --git )/;
const SECTION_START = /(?<=\n)(?=@@ )/;
const RUN = /(?:[-+][^\n]*\n(?:\\[^\n]*\n)?)+|(?:[^-+][^\n]*\n)+/g;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n(?:\\[^\n]*\n)?/g) ?? [];
const countWithout = (sign: '+' | '-', text: string): number => linesOf(text).filter((line) => line[0] !== sign).length;

/** Neighbouring lines that were each edited in place are changes of their own. */
function lineByLine(run: string): string[] {
  const [old = [], fresh = []] = ['-', '+'].map((sign) => linesOf(run).filter((line) => line[0] === sign));
  const isEdited = (line: string, at: number): boolean => {
    const [before, after] = [line.slice(1, LONGEST_COMPARED), fresh[at]?.slice(1, LONGEST_COMPARED) ?? ''];
    return distance(before, after) * 2 <= Math.max(before.length, after.length);
  };
  return old.length > 1 && old.length === fresh.length && old.every(isEdited)
    ? old.map((line, at) => line + fresh[at])
    : [run];
}

function nameIn(header: string): string {
  const [{ newFileName = '', oldFileName = '' } = {}] = parsePatch(header);
  return (newFileName === '/dev/null' ? oldFileName : newFileName).replace(/^[ab]\//, '');
}

function split(patch: string): FilePatch[] {
  let id = 0;
  return (patch === '' ? [] : patch.split(FILE_START)).map((text): FilePatch => {
    const [header = '', ...bodies] = text.split(SECTION_START);
    const file = nameIn(header);
    if (INDIVISIBLE.test(header))
      return { header: text, whole: { id: id++, file, line: 0, end_line: 0 }, sections: [] };
    const sections = bodies.map((body): Section => {
      const [range = '', start = '', first = ''] = /^@@ -(\d+)\S* \+(\d+)[^\n]*\n/.exec(body) ?? [];
      let next = Math.max(1, Number(first));
      const runs = (body.slice(range.length).match(RUN) ?? []).flatMap(lineByLine).map((run): Run => {
        const line = next;
        next += countWithout('-', run);
        return /^[-+]/.test(run) ? { text: run, hunk: { id: id++, file, line, end_line: next - 1 } } : { text: run };
      });
      return { start: Number(start), runs };
    });
    return { header, sections };
  });
}

export function hunksOf(patch: string): Hunk[] {
  return split(patch).flatMap(
    ({ whole, sections }) => whole ?? sections.flatMap(({ runs }) => runs.flatMap(({ hunk }) => hunk ?? [])),
  );
}

/** The patch that makes only some of the hunks. */
export function patchOfHunks(patch: string, ids: readonly number[]): string {
  const wanted = new Set(ids);
  const isWanted = ({ hunk }: { hunk?: Hunk }): boolean => hunk !== undefined && wanted.has(hunk.id);
  const asContext = (text: string): string =>
    linesOf(text)
      .flatMap((line) => (line[0] === '+' ? [] : ` ${line.slice(1)}`))
      .join('');
  const parts = split(patch).map(({ header, whole, sections }) => {
    if (whole) return isWanted({ hunk: whole }) ? header : '';
    let shift = 0;
    const bodies = sections
      .filter(({ runs }) => runs.some(isWanted))
      .map(({ start, runs }) => {
        const body = runs.map((run) => (isWanted(run) ? run.text : asContext(run.text))).join('');
        const [old, fresh] = [countWithout('+', body), countWithout('-', body)];
        const range = `@@ -${start},${old} +${Math.max(start + shift, Math.min(1, fresh))},${fresh} @@\n`;
        shift += fresh - old;
        return range + body;
      });
    return bodies.length > 0 ? header + bodies.join('') : '';
  });
  return parts.join('');
}
