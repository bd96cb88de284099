import { type Diagnostic, groupBy } from '../../../sdk/index.js';
import { headline, scopePart, statement, textPart, UniqueFingerprints } from './fingerprint.js';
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

/** A compiler that starts from its cache may list a union's members in another order. */
const gist: Key = (one) =>
  one.tool === 'tsc' && one.message.includes(' | ')
    ? statement({ ...one, message: headline(one.message).split(/\W+/).sort().join(' ') })
    : statement(one);

export function compare(before: readonly Diagnostic[], after: readonly Diagnostic[]): Comparison {
  const earlier = new Map<Diagnostic, Diagnostic>();
  const fixed = new Set(before);
  const afterByStatement = groupBy(after, gist);
  for (const [said, old] of groupBy(before, gist)) {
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
  const diagnostics = after.map((one) => {
    const was = earlier.get(one);
    if (!was) return { ...one, fingerprint: fresh.claim(one.fingerprint) };
    // A blocker is known by the words of its error.
    const isReordered = one.message !== was.message && statement(one) !== statement(was);
    return { ...one, fingerprint: was.fingerprint, message: isReordered ? was.message : one.message };
  });
  return {
    diagnostics,
    fixed: [...fixed],
    introduced: diagnostics.filter(({ fingerprint }) => !known.has(fingerprint)),
    persisting: diagnostics.filter(({ fingerprint }) => known.has(fingerprint)),
  };
}
