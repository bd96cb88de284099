// The smallest parts of a file that an edit replaced.
import { diffArrays } from 'diff';
import { codeOf, holds, isImport, isSequence, outwards, partsIn } from '../syntax/parts.js';
import type { Part, Source } from '../syntax/source.js';

export interface Edit {
  readonly old: Part;
  /** What stands in its place now. None for a deletion. */
  readonly now: readonly Part[];
}

/** Neighbouring children that differ, and the pairs of equal ones on either side. */
interface Run {
  readonly old: Part[];
  readonly now: Part[];
  previous?: [old: Part, now: Part];
  next?: [old: Part, now: Part];
}

export class TreeDiff {
  readonly edits: Edit[] = [];
  /** What each part around an edit has become. */
  readonly counterparts = new Map<Part, Part>();
  readonly #heedsImports: boolean;

  /** `marked` are the parts that had diagnostics. A new statement goes with a neighbour that has one. */
  constructor(
    readonly before: Source,
    readonly after: Source,
    private readonly marked: readonly Part[],
  ) {
    this.#heedsImports = marked.some((part) => outwards(part).some((one) => isImport(before, one)));
    this.#compare(before.root, after.root);
  }

  /** Such as a helper function, which the other sites can use as it is. */
  isNewAtTop({ old, now }: Edit): boolean {
    return old.parent === this.before.root && now.some((part) => codeOf(this.after, part) === codeOf(this.before, old));
  }

  #compare(old: Part, now: Part): void {
    if (codeOf(this.before, old) === codeOf(this.after, now)) return;
    this.counterparts.set(old, now);
    const isBlock = isSequence(this.before, old);
    if (old.kind !== now.kind || old.children.length === 0 || this.#isWrapping(old, now)) {
      this.edits.push({ old, now: [now] });
      return;
    }
    const runs = this.#runsOf(old, now);
    const isPaired = (run: Run): boolean =>
      run.old.length === run.now.length && [...run.old, ...run.now].every(({ isNamed }) => isNamed);
    const narrowed = runs
      .filter((run) => !isPaired(run))
      .map((run) => (isBlock ? this.#inBlock(run) : this.#besideField(old, run)));
    if (!narrowed.every((edit) => edit !== undefined)) {
      this.edits.push({ old, now: [now] });
      return;
    }
    this.edits.push(...narrowed);
    for (const run of runs.filter(isPaired))
      for (const [at, part] of run.old.entries()) this.#compare(part, run.now[at] as Part);
  }

  /** `a.b` and `a.b.c` are of one kind, but their children have nothing to do with each other. */
  #isWrapping(old: Part, now: Part): boolean {
    if (isSequence(this.before, old) || this.before.syntax.lists.includes(old.kind)) return false;
    const has = (source: Source, outer: Part, code: string): boolean =>
      codeOf(source, outer).includes(code) && [...partsIn(outer)].some((part) => codeOf(source, part) === code);
    return has(this.after, now, codeOf(this.before, old)) || has(this.before, old, codeOf(this.after, now));
  }

  #runsOf(old: Part, now: Part): Run[] {
    const childrenOf = (source: Source, { children }: Part): Part[] =>
      children.filter((child) => codeOf(source, child) !== '' && (this.#heedsImports || !isImport(source, child)));
    const [olds, nows] = [childrenOf(this.before, old), childrenOf(this.after, now)];
    const runs: Run[] = [];
    let [from, to] = [0, 0];
    let open: Run | undefined;
    const pair = (back: number): [Part, Part] | undefined =>
      from < back ? undefined : [olds[from - back] as Part, nows[to - back] as Part];
    for (const { added, removed, count } of diffArrays(
      olds.map((part) => codeOf(this.before, part)),
      nows.map((part) => codeOf(this.after, part)),
    )) {
      if (!added && !removed) {
        if (open) open.next = pair(0);
        open = undefined;
      } else {
        if (!open) runs.push({ old: [], now: [], previous: pair(1) });
        open = runs.at(-1) as Run;
        if (added) open.now.push(...nows.slice(to, to + count));
        else open.old.push(...olds.slice(from, from + count));
      }
      if (!added) from += count;
      if (!removed) to += count;
    }
    return runs;
  }

  #inBlock(run: Run): Edit | undefined {
    const [first, ...others] = run.old;
    if (first) return others.length === 0 ? { old: first, now: run.now } : undefined;
    const sides = withNeighbours(run).reverse();
    return sides.find(({ old }) => this.marked.some((part) => holds(old, part))) ?? sides[0];
  }

  /** A modifier or an annotation is added to one part of a declaration, whatever the others are. */
  #besideField(parent: Part, run: Run): Edit | undefined {
    const { loose, members, calls, postfix } = this.before.syntax;
    if (run.old.length > 0 || [loose, members, calls, postfix].flat().includes(parent.kind)) return undefined;
    return withNeighbours(run).find(({ old }) => old.field !== null);
  }
}

/** An insertion as an edit of what is before it, and of what is after it. */
function withNeighbours({ previous, next, now }: Run): Edit[] {
  const edits = [
    previous && { old: previous[0], now: [previous[1], ...now] },
    next && { old: next[0], now: [...now, next[1]] },
  ];
  return edits.flatMap((edit) => (edit?.old.isNamed ? edit : []));
}
