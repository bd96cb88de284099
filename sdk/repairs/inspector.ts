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
  /** For a tool to which the draft as it began is not just another draft. */
  inspectOriginal?(draft: Draft): readonly DraftFinding[] | Promise<readonly DraftFinding[]>;
  /** By default, those that come with `edits`. */
  mayFix?(finding: DraftFinding): boolean;
  /** By default, each finding's own edits. Of two fixes that overlap, the later waits for another pass. */
  propose?(draft: Draft, findings: readonly DraftFinding[]): readonly Fix[];
  /** Whether a pass did harm, other than by making the file unparsable. */
  harmed?(
    draft: Draft,
    fixes: readonly Fix[],
    before: readonly DraftFinding[],
    after: readonly DraftFinding[],
  ): boolean;
}

/** A finding at an offset of the draft's present text. */
export function findingAt(draft: Draft, start: number, facts: Omit<DraftFinding, 'start' | 'origin'>): DraftFinding {
  return { ...facts, start, origin: originOf(draft, start) };
}

/** Whether two findings, perhaps of different passes, are one. */
export function isSame(a: DraftFinding, b: DraftFinding): boolean {
  const touch = a.origin.start <= b.origin.end && b.origin.start <= a.origin.end;
  return a.code === b.code && touch && ((isExact(a) && isExact(b)) || a.message === b.message);
}

export function isExact({ origin }: DraftFinding): boolean {
  return origin.start === origin.end;
}
