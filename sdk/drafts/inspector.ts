import { type Draft, type Edit, originOf, type Span } from './draft.js';

export interface DraftFinding {
  readonly code: string;
  readonly message: string;
  /** Its offset in the text that it was found in. */
  readonly start: number;
  readonly length?: number;
  /** Its place in the original text, by which it is known from pass to pass. */
  readonly origin: Span;
  /** The file does not parse. */
  readonly fatal?: boolean;
  /** The fix that came with it. */
  readonly edits?: readonly Edit[];
}

export interface Fix {
  readonly name: string;
  readonly findings: readonly DraftFinding[];
  readonly edits: readonly Edit[];
  /** A stretch that no other fix may change in the same pass. */
  readonly claims?: Span;
  /** It lets the tool see more of the project. Such fixes get a pass of their own, and then every file is inspected. */
  readonly reveals?: boolean;
}

export interface Inspector {
  inspect(draft: Draft): readonly DraftFinding[] | Promise<readonly DraftFinding[]>;
  inspectOriginal(draft: Draft): readonly DraftFinding[] | Promise<readonly DraftFinding[]>;
  mayFix(finding: DraftFinding): boolean;
  /** Where two fixes overlap, the earlier is applied and the later waits for another pass. */
  propose(draft: Draft, findings: readonly DraftFinding[]): readonly Fix[];
  /** Whether a pass did harm, other than by making the file unparsable. */
  harmed?(
    draft: Draft,
    fixes: readonly Fix[],
    before: readonly DraftFinding[],
    after: readonly DraftFinding[],
  ): boolean;
}

export function findingAt(draft: Draft, start: number, facts: Omit<DraftFinding, 'start' | 'origin'>): DraftFinding {
  return { ...facts, start, origin: originOf(draft, start) };
}

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

export function isSame(a: DraftFinding, b: DraftFinding): boolean {
  return a.code === b.code && touches(a.origin, b.origin) && ((isExact(a) && isExact(b)) || a.message === b.message);
}

/** For linters, whose findings come with their fixes. */
export const attachedFixes: Pick<Inspector, 'mayFix' | 'propose'> = {
  mayFix: ({ edits }) => edits !== undefined,
  propose: (_draft, findings) =>
    findings.map((finding) => ({ name: finding.code, findings: [finding], edits: finding.edits ?? [] })),
};

export function isExact({ origin }: DraftFinding): boolean {
  return origin.start === origin.end;
}
