import type { Diagnostic } from '../diagnostic.js';
import { headline } from './fingerprint.js';
import { groupBy, type Key, pairUp } from './pair-up.js';
import { isOutside } from './to-diagnostics.js';

/** A message without what differs between a tool's formats: case, spacing and a final full stop. */
const wording: Key = ({ message }) => headline(message).toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');
const quotedNames = ({ message }: Diagnostic): string => (headline(message).match(/(['"`]).+?\1/g) ?? []).join();
const place: Key = (one) => [one.file, one.line, one.column, one.code, wording(one)].join('\0');

/** Whether `wanted` is `measured` cut short or put in other words. It must not name anything else. */
function isParaphrase(wanted: Diagnostic, measured: Diagnostic): boolean {
  if (wanted.code === '') return wording(measured).includes(wording(wanted));
  return (
    wanted.code.toLowerCase() === measured.code.toLowerCase() && quotedNames(measured).startsWith(quotedNames(wanted))
  );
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

    for (const key of [({ fingerprint }: Diagnostic) => fingerprint, codeAndWording, wording]) {
      const candidates = groupBy(here, key);
      for (const [alike, group] of stillSought(key)) choose(group, candidates.get(alike) ?? []);
    }
    for (const group of stillSought(codeAndWording).values()) {
      const candidates = here.filter((one) => group[0] && isParaphrase(group[0], one));
      choose(group, candidates);
    }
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
