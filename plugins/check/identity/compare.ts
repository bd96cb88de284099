import { groupBy } from '../../../engine/data/group-by.js';
import type { Diagnostic } from '../../../sdk/diagnostic.js';
import { scopePart, statement, textPart, UniqueFingerprints } from './fingerprint.js';
import { type Key, pairUp } from './pair-up.js';

export interface Comparison {
  /** `after`, in which those that persist have the fingerprints that they had before. */
  readonly diagnostics: Diagnostic[];
  readonly fixed: Diagnostic[];
  readonly introduced: Diagnostic[];
  readonly persisting: Diagnostic[];
}

/** Evidence that two diagnostics with one statement are the same, strongest first. */
const LIKENESSES: readonly Key[] = [(one) => textPart(one) + scopePart(one), textPart, scopePart, () => ''];

export function compare(before: readonly Diagnostic[], after: readonly Diagnostic[]): Comparison {
  const earlier = new Map<Diagnostic, Diagnostic>();
  const fixed = new Set(before);
  const afterByStatement = groupBy(after, statement);
  for (const [said, old] of groupBy(before, statement)) {
    const current = afterByStatement.get(said) ?? [];
    for (const likeness of LIKENESSES) {
      const unpaired = current.filter((one) => !earlier.has(one));
      if (unpaired.length === 0) break;
      const candidates = groupBy(unpaired, likeness);
      const missing = old.filter((one) => fixed.has(one));
      for (const [alike, group] of groupBy(missing, likeness)) {
        for (const [was, is] of pairUp(group, candidates.get(alike) ?? [])) {
          earlier.set(is, was);
          fixed.delete(was);
        }
      }
    }
  }

  const known = new Set(before.map(({ fingerprint }) => fingerprint));
  const fresh = new UniqueFingerprints(known);
  const diagnostics = after.map((one) => ({
    ...one,
    fingerprint: earlier.get(one)?.fingerprint ?? fresh.claim(one.fingerprint),
  }));
  return {
    diagnostics,
    fixed: [...fixed],
    introduced: diagnostics.filter(({ fingerprint }) => !known.has(fingerprint)),
    persisting: diagnostics.filter(({ fingerprint }) => known.has(fingerprint)),
  };
}
