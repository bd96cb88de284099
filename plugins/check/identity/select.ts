import { type Diagnostic, groupBy } from '../../../sdk/index.js';
import { fingerprintStem, headline } from './fingerprint.js';
import { type Key, pairUp } from './pair-up.js';
import { isOutside } from './to-diagnostics.js';

/** A message without what differs between a tool's formats: case, spacing and a final full stop. */
const wording: Key = ({ message }) => headline(message).toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');
const quotedNames = ({ message }: Diagnostic): string[] => headline(message).match(/(['"`]).+?\1/g) ?? [];
const place: Key = (one) => [one.file, one.line, one.column, one.code, wording(one)].join('\0');

/** Looks up the measured diagnostics that a wanted one may be cut short from or a rewording of. */
function paraphraseIndex(measured: readonly Diagnostic[]): (wanted: Diagnostic) => Diagnostic[] {
  const byWording = [...groupBy(measured, wording)];
  const byNameCount = new Map<number, Map<string, Diagnostic[]>>();
  return (wanted) => {
    if (wanted.code === '') {
      const words = wording(wanted);
      return byWording.filter(([whole]) => whole.includes(words)).flatMap(([, group]) => group);
    }
    // The words may differ, but not the code or the names that it quotes.
    const count = quotedNames(wanted).length;
    const key: Key = (one) => [one.code.toLowerCase(), ...quotedNames(one).slice(0, count)].join('\0');
    if (!byNameCount.has(count)) byNameCount.set(count, groupBy(measured, key));
    return byNameCount.get(count)?.get(key(wanted)) ?? [];
  };
}

/** A list made on another machine has its checkout's path before each file. */
function localFile(file: string, files: ReadonlyMap<string, unknown>): string {
  if (files.has(file) || !isOutside(file)) return file;
  const segments = file.split('/');
  return segments.map((_, index) => segments.slice(index).join('/')).find((ending) => files.has(ending)) ?? file;
}

export interface Selection {
  readonly selected: Diagnostic[];
  readonly others: Diagnostic[];
  readonly absent: Diagnostic[];
}

/** Finds the measured diagnostics that the wanted ones refer to. One with no line refers to all that are like it. */
export function select(measured: readonly Diagnostic[], wanted: readonly Diagnostic[]): Selection {
  const byFile = groupBy(measured, ({ file }) => file);
  const absent = new Set(wanted);
  const chosen = new Set<Diagnostic>();

  for (const [file, sought] of groupBy(wanted, (one) => localFile(one.file, byFile))) {
    const here = byFile.get(file) ?? [];
    const choose = (group: readonly Diagnostic[], candidates: readonly Diagnostic[]): void => {
      const free = candidates.filter((one) => !chosen.has(one));
      const placed = group.filter(({ line }) => line > 0);
      const unplaced = candidates.length > 0 ? group.filter(({ line }) => line === 0) : [];
      for (const [one, match] of pairUp(placed, free)) {
        absent.delete(one);
        chosen.add(match);
      }
      for (const one of unplaced) absent.delete(one);
      for (const match of unplaced.length > 0 ? free : []) chosen.add(match);
    };
    const stillSought = (key: Key): Map<string, Diagnostic[]> =>
      groupBy(
        sought.filter((one) => absent.has(one)),
        key,
      );
    const codeAndWording: Key = (one) => `${one.code}\0${wording(one)}`;

    for (const key of [fingerprintStem, codeAndWording, wording]) {
      const candidates = groupBy(here, key);
      for (const [alike, group] of stillSought(key)) choose(group, candidates.get(alike) ?? []);
    }
    const paraphrasedBy = paraphraseIndex(here);
    for (const group of stillSought(codeAndWording).values()) choose(group, group[0] ? paraphrasedBy(group[0]) : []);
  }

  // Two checks, such as tsc and a build, may report one error twice.
  const places = new Set([...chosen].map(place));
  const isSelected = (one: Diagnostic): boolean => places.has(place(one));
  return {
    selected: measured.filter(isSelected),
    others: measured.filter((one) => !isSelected(one)),
    absent: [...absent],
  };
}
