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

/** What two diagnostics must share to be taken for the same. One that has no such key is passed over. */
export type Likeness = (diagnostic: Diagnostic) => string | undefined;

export const gist: Key = (one) => statement({ ...one, message: steadyWords(one) });

function steadyWords({ tool, code, message }: Diagnostic): string {
  // A compiler that starts from its cache may list a union's members in another order.
  if (tool === 'tsc' && message.includes(' | ')) return headline(message).split(/\W+/).sort().join(' ');
  // rustc gives a type its path as soon as an import anywhere makes the bare name ambiguous.
  return /^E0\d{3}$/.test(code) ? message.replace(/\w+::/g, '') : message;
}

/** Evidence that two diagnostics with one statement are the same, strongest first. */
export const STRICT: readonly Likeness[] = [
  (one) => `${gist(one)}\0${textPart(one)}${scopePart(one)}`,
  (one) => `${gist(one)}\0${textPart(one)}`,
  (one) => `${gist(one)}\0${scopePart(one)}`,
  gist,
];

/** For each of `after` that was there before, the one that it was. Each likeness pairs what the earlier ones left. */
export function pairBy(
  likenesses: readonly Likeness[],
  before: readonly Diagnostic[],
  after: readonly Diagnostic[],
): Map<Diagnostic, Diagnostic> {
  const earlier = new Map<Diagnostic, Diagnostic>();
  const [missing, unpaired] = [new Set(before), new Set(after)];
  for (const likeness of likenesses) {
    if (missing.size === 0 || unpaired.size === 0) break;
    const candidates = groupBy([...unpaired], likeness);
    for (const [alike, group] of groupBy([...missing], likeness)) {
      if (alike === undefined) continue;
      for (const [was, is] of pairUp(group, candidates.get(alike) ?? [])) {
        earlier.set(is, was);
        missing.delete(was);
        unpaired.delete(is);
      }
    }
  }
  return earlier;
}

export function compare(
  before: readonly Diagnostic[],
  after: readonly Diagnostic[],
  earlier: ReadonlyMap<Diagnostic, Diagnostic> = pairBy(STRICT, before, after),
): Comparison {
  const remaining = new Set(earlier.values());
  const known = new Set(before.map(({ fingerprint }) => fingerprint));
  const fresh = new UniqueFingerprints(known);
  const diagnostics = after.map((one) => {
    const was = earlier.get(one);
    if (!was) return { ...one, fingerprint: fresh.claim(one.fingerprint) };
    // A blocker is known by the words of its error.
    const isReordered = one.message !== was.message && statement(one) !== statement(was) && gist(one) === gist(was);
    return { ...one, fingerprint: was.fingerprint, message: isReordered ? was.message : one.message };
  });
  return {
    diagnostics,
    fixed: before.filter((one) => !remaining.has(one)),
    introduced: diagnostics.filter(({ fingerprint }) => !known.has(fingerprint)),
    persisting: diagnostics.filter(({ fingerprint }) => known.has(fingerprint)),
  };
}
