// Where an edit takes back what a branch did: the base's text stands there again.
import type { Change, Snapshots } from '../../../sdk/index.js';
import type { BranchReversion } from '../facts-schema.js';
import { type Edit, originOf, readEdits } from '../read-edits.js';
import { importsIn } from '../text/import-statements.js';
import { type BareLine, bare, type Difference, differences, LOCK_FILE, textsOf } from '../text/line-changes.js';
import type { SourceReader } from '../text/source-reader.js';
import { hasWord, type SourceText } from '../text/source-text.js';
import { Tally } from '../text/tally.js';
import { addedLines } from './lines.js';

const MOST_LINES = 50;

/** What one difference between the branch's text and a later one takes back. */
interface Undoing {
  /** Lines of the later text that are the base's again. */
  readonly restored: readonly BareLine[];
  /** Lines that the branch wrote, and that are gone with nothing new in their place. */
  readonly dropped: readonly BareLine[];
  readonly undoesHunk: boolean;
}

export async function branchReverted(
  branch: { since: string; until: string },
  edits: readonly Edit[],
  snapshots: Snapshots,
  reader: SourceReader,
): Promise<BranchReversion[]> {
  const touched = edits.filter(({ path, renamedTo }) => !renamedTo && !LOCK_FILE.test(path));
  const changes = await snapshots.changes(branch);
  const made = new Map((await readEdits(snapshots, concerning(edits, changes), reader)).map((one) => [one.path, one]));
  const arrivals = edits.map((edit) => ({
    edit,
    lines: addedLines(edit).map((at) => bare(edit.after.liveLines[at] ?? '')),
  }));
  return touched.flatMap((edit) => {
    const change = made.get(edit.path) ?? made.get(edit.renamedFrom?.path ?? '');
    // Code that goes to another file of the branch, or a new one, is kept.
    const elsewhere = arrivals.flatMap((other) => (other.edit === edit ? [] : other.lines));
    return (change && reversionOf(change, edit, elsewhere)) ?? [];
  });
}

/** The branch's changes to the edited files, and those that may be what they were renamed from. */
function concerning(edits: readonly Edit[], changes: readonly Change[]): Change[] {
  const paths = new Set(edits.map(({ path }) => path));
  const hasNewFile = changes.some(({ path, status }) => status === 'added' && paths.has(path));
  return changes.filter(
    ({ path, status }) => !LOCK_FILE.test(path) && (paths.has(path) || (hasNewFile && status === 'deleted')),
  );
}

function reversionOf(change: Edit, edit: Edit, elsewhere: readonly string[]): BranchReversion | undefined {
  const swapped = swappedModules(originOf(change), change.after, edit.after);
  const read = (source: SourceText): BareLine[] => tellingLines(source, swapped);
  const [base, tip] = [read(originOf(change)), read(change.after)];
  const hunks = differences(base, tip);
  const all = undoings({ base, tip, hunks }, read(edit.after), elsewhere);
  if (all.length === 0) return undefined;

  const earlier = undoings({ base, tip, hunks }, read(edit.status === 'added' ? edit.before : originOf(edit)), []);
  const known = new Tally(earlier.flatMap(({ restored, dropped }) => textsOf([...restored, ...dropped])));
  const isNew = ({ text }: BareLine): boolean => !known.take(text);
  const own = all
    .map((one) => ({ ...one, restored: one.restored.filter(isNew), dropped: one.dropped.filter(isNew) }))
    .filter(({ restored, dropped }) => restored.length + dropped.length > 0);
  if (own.length === 0) return undefined;

  const size = hunks.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);
  const undone = all.reduce((sum, { restored, dropped }) => sum + restored.length + dropped.length, 0);
  const restored = own.flatMap((one) => one.restored);
  return {
    file: edit.path,
    was: (edit.renamedFrom ?? edit).path,
    share: Math.min(1, undone / size),
    undoes_hunk: own.some(({ undoesHunk }) => undoesHunk),
    restored: restored.slice(0, MOST_LINES).map(({ number }) => edit.after.finding(number)),
    removes_more: restored.length > MOST_LINES || own.some((one) => one.dropped.length > one.restored.length),
  };
}

/** Imports follow from the code, so they say nothing of intent, unless the branch swapped a module and the edit swaps it back. */
function swappedModules(base: SourceText, tip: SourceText, after: SourceText): Set<string> {
  const modulesOf = (source: SourceText): string[] => importsIn(source).map(({ module }) => module);
  const [was, became, is] = [modulesOf(base), modulesOf(tip), modulesOf(after)];
  const back = was.filter((module) => !became.includes(module) && is.includes(module));
  const gone = became.filter((module) => !was.includes(module) && !is.includes(module));
  return new Set(back.length > 0 && gone.length > 0 ? [...back, ...gone] : []);
}

/** Without comments, layout, and the imports of other modules than these. */
function tellingLines(source: SourceText, modules: ReadonlySet<string>): BareLine[] {
  const imports = new Set(importsIn(source).flatMap(({ module, lines }) => (modules.has(module) ? [] : lines)));
  return source.liveLines.flatMap((line, number) =>
    hasWord(line) && !imports.has(number) ? { number, text: bare(line) } : [],
  );
}

const hasGrown = (hunk: Difference | undefined): boolean =>
  hunk !== undefined && hunk.added.length > hunk.removed.length;

function undoings(
  { base, tip, hunks }: { base: readonly BareLine[]; tip: readonly BareLine[]; hunks: readonly Difference[] },
  later: readonly BareLine[],
  elsewhere: readonly string[],
): Undoing[] {
  const sinceBase = differences(base, later);
  const [missing, novel] = [sinceBase.flatMap(({ removed }) => removed), sinceBase.flatMap(({ added }) => added)];
  const [isMissing, isNovel] = [new Set(missing), new Set(novel)];
  const hunkOf = new Map(hunks.flatMap((hunk) => hunk.added.map((line) => [line, hunk])));
  const isBack = ({ removed }: Difference): boolean =>
    removed.length > 0 && !removed.some((line) => isMissing.has(line));
  const hasRestored = hunks.some(({ removed }) => removed.some((line) => !isMissing.has(line)));

  const sinceTip = differences(tip, later);
  const moved = new Tally([
    ...elsewhere,
    ...textsOf(sinceTip.flatMap(({ added }) => added.filter((line) => isNovel.has(line)))),
  ]);
  const inTip = new Set(textsOf(tip));
  const written = sinceTip
    .flatMap(({ removed, added }) => (removed.length === 0 ? added : []))
    .filter((line) => isNovel.has(line) && !inTip.has(line.text));
  return sinceTip.flatMap(({ removed, added }): Undoing[] => {
    const restored = hasRestored ? added.filter((line) => !isNovel.has(line)) : [];
    const lost = removed.filter((line) => hunkOf.has(line) && !moved.take(line.text));
    const isRewritten = restored.length < added.length;
    // Deleting a line that the branch only altered does not bring the base's text back.
    const additions = lost.filter((line) => restored.length > 0 || hasGrown(hunkOf.get(line)));
    const dropped = isRewritten ? lost.slice(0, restored.length) : additions;
    if (restored.length + dropped.length === 0) return [];
    // What is rewritten at another place in the file is not taken back either.
    if (restored.length === 0 && written.length >= dropped.length) return [];
    const reached = [...new Set(lost.flatMap((line) => hunkOf.get(line) ?? []))];
    const isLost = new Set(lost);
    const undoesHunk = isRewritten
      ? reached.some(isBack) || (reached.length === 0 && hunks.some(isBack))
      : restored.length > 0 ||
        reached.some((hunk) => hunk.removed.length === 0 && hunk.added.every((line) => isLost.has(line)));
    return [{ restored, dropped, undoesHunk }];
  });
}
