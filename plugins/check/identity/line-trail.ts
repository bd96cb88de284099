import { diffArrays } from 'diff';

/** A file that differs in more lines than this is not worth following. */
const MOST_EDITS = 5000;

/** A run of lines that stayed, or that were replaced. Lines count from 1. */
interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly isEdited: boolean;
  before: number;
  after: number;
}

/** Where the lines of a file went. */
export class LineTrail {
  readonly #stretches: Stretch[] = [];

  /** Undefined when the texts have too little in common. */
  static between(before: string, after: string): LineTrail | undefined {
    const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());
    const parts = diffArrays(linesOf(before), linesOf(after), { maxEditLength: MOST_EDITS });
    if (!parts) return undefined;
    const trail = new LineTrail();
    for (const { added, removed, count } of parts) trail.#extend(added ? 0 : count, removed ? 0 : count);
    return trail;
  }

  #extend(before: number, after: number): void {
    const isEdited = before !== after;
    const last = this.#stretches.at(-1);
    if (last?.isEdited && isEdited) {
      last.before += before;
      last.after += after;
      return;
    }
    const [from, to] = last ? [last.from + last.before, last.to + last.after] : [1, 1];
    this.#stretches.push({ from, to, isEdited, before, after });
  }

  /** The line that an earlier one is now, or that took its place. */
  follow(line: number): { line: number; isDeleted: boolean } {
    const stretch = this.#stretches.find(({ from, before }) => from <= line && line < from + before);
    if (!stretch) return { line, isDeleted: false };
    const { from, to, after } = stretch;
    return { line: to + Math.min(line - from, Math.max(0, after - 1)), isDeleted: after === 0 };
  }

  /** The first line of the edit that wrote a present line, if one did. */
  editAt(line: number): number | undefined {
    return this.#stretches.find(({ to, after, isEdited }) => isEdited && to <= line && line < to + after)?.to;
  }
}
